"""The `question-generation` pipeline."""

from sgcm.pipelines.question_generation import TASK, QuestionGenerationPipeline, load_pipeline

__all__ = ["TASK", "QuestionGenerationPipeline", "load_pipeline"]
