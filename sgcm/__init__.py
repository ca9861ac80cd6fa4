"""Question generation for transformers. Importing this package registers its models and its pipeline task."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM
from transformers.pipelines import PIPELINE_REGISTRY

from sgcm.checkpoints import DEFAULT_CHECKPOINT, checkpoint
from sgcm.configuration import PointerGeneratorConfig, SGCMConfig
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_sgcm import SGCMForConditionalGeneration
from sgcm.pipelines import TASK, QuestionGenerationPipeline

__all__ = [
    "PointerGeneratorConfig",
    "PointerGeneratorForQG",
    "QuestionGenerationPipeline",
    "SGCMConfig",
    "SGCMForConditionalGeneration",
    "checkpoint",
]

for _config, _model in ((SGCMConfig, SGCMForConditionalGeneration), (PointerGeneratorConfig, PointerGeneratorForQG)):
    AutoConfig.register(_config.model_type, _config)
    AutoModel.register(_config, _model)
    AutoModelForSeq2SeqLM.register(_config, _model)
PIPELINE_REGISTRY.register_pipeline(
    TASK,
    QuestionGenerationPipeline,
    pt_model=AutoModelForSeq2SeqLM,
    default={"model": (checkpoint(DEFAULT_CHECKPOINT), "main")},
    type="text",
)
# With this attribute, a saved pipeline would demand trust_remote_code even where the package is imported.
del QuestionGenerationPipeline._registered_impl
