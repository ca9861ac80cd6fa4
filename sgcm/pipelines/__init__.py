"""The `question-generation` pipeline."""

from sgcm.pipelines.loading import load_pipeline, register_task
from sgcm.pipelines.question_generation import TASK, QuestionGenerationPipeline

__all__ = ["TASK", "QuestionGenerationPipeline", "load_pipeline", "register_task"]
