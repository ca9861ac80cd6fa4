"""Question generation for transformers. Importing this package registers its models and its pipeline task."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoProcessor

from sgcm.checkpoints import DEFAULT_CHECKPOINT, checkpoint
from sgcm.configuration import JudgeConfig, PointerGeneratorConfig, SGCMConfig
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.pipelines import QuestionGenerationPipeline, load_pipeline, register_task
from sgcm.processing.inputs import SGCMProcessor
from sgcm.quiz.quiz import Quiz

__all__ = [
    "DEFAULT_CHECKPOINT",
    "PointerGeneratorConfig",
    "PointerGeneratorForQG",
    "QuestionGenerationPipeline",
    "Quiz",
    "SGCMConfig",
    "SGCMForConditionalGeneration",
    "SGCMProcessor",
    "checkpoint",
    "load_pipeline",
]

for _config, _model in ((SGCMConfig, SGCMForConditionalGeneration), (PointerGeneratorConfig, PointerGeneratorForQG)):
    AutoConfig.register(_config.model_type, _config)
    AutoModel.register(_config, _model)
    AutoModelForSeq2SeqLM.register(_config, _model)
AutoConfig.register(JudgeConfig.model_type, JudgeConfig)
AutoProcessor.register(SGCMConfig, SGCMProcessor)
register_task()
