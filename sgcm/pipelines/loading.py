"""Registers the task, and loads a pipeline."""

import logging
import re
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from sgcm.checkpoints import DEFAULT_CHECKPOINT, checkpoint, locate_generator
from sgcm.pipelines.question_generation import TASK, QuestionGenerationPipeline


def register_task() -> None:
    default = checkpoint(DEFAULT_CHECKPOINT)
    PIPELINE_REGISTRY.register_pipeline(
        TASK,
        QuestionGenerationPipeline,
        pt_model=AutoModelForSeq2SeqLM,
        default={"model": (default, "main")},
        type="text",
    )
    # With this attribute, a saved pipeline would demand trust_remote_code even where the package is imported.
    del QuestionGenerationPipeline._registered_impl
    # transformers warns that a task's default model may change. Ours changes only with the package.
    about_our_default = f"No model was supplied, defaulted to {default} "
    logging.getLogger(pipeline.__module__).addFilter(lambda record: not str(record.msg).startswith(about_our_default))


def load_pipeline(model: str | None = None, device: Any = None, **kwargs: Any) -> QuestionGenerationPipeline:
    """As `pipeline(TASK, ...)`, but `model` may be a shipped checkpoint's name too, and no code of its own is run."""
    model = locate_generator(model or checkpoint(DEFAULT_CHECKPOINT))
    if isinstance(device, str):
        _check_device(device)
    try:
        return pipeline(TASK, model=model, device=device, trust_remote_code=False, **kwargs)
    except ValueError as error:  # `pipeline` puts the tracebacks of its tries into its message
        if causes := re.findall(r"(?m)^OSError: (.+(?:\n.+)*)", str(error)):
            raise OSError(causes[0]) from error
        raise


def _check_device(name: str) -> None:
    """Before the model is loaded. torch's own errors here are of many kinds, and some fill a screen."""
    kind = torch.accelerator.current_accelerator(check_available=True)
    others = [kind.type, *(f"{kind.type}:{index}" for index in range(torch.accelerator.device_count()))] if kind else []
    if name not in (present := ["cpu", *others]):
        raise ValueError(f"This computer has no device {name!r}. Choose from: {', '.join(present)}.")
