"""Model configurations."""

from sgcm.configuration.pointer import PointerGeneratorConfig
from sgcm.configuration.sgcm import SGCMConfig

__all__ = ["PointerGeneratorConfig", "SGCMConfig"]
