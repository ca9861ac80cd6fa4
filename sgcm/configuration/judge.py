"""The configuration of a quiz's judge."""

from huggingface_hub.dataclasses import strict
from transformers import PreTrainedConfig

from sgcm.configuration.formats import FORMAT_VERSION, check_format_version


@strict
class JudgeConfig(PreTrainedConfig):
    """Names the DeBERTa v3 classifier, and its commit, that the judge's adapter applies to."""

    model_type = "sgcm-judge"

    format_version: int = FORMAT_VERSION
    base_model_name: str | None = None
    base_model_revision: str | None = None

    def validate_format(self) -> None:
        check_format_version(self.format_version)
