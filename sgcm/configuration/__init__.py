"""Model configurations."""

from sgcm.configuration.judge import JudgeConfig
from sgcm.configuration.pointer import PointerGeneratorConfig
from sgcm.configuration.sgcm import SGCMConfig

__all__ = ["JudgeConfig", "PointerGeneratorConfig", "SGCMConfig"]
