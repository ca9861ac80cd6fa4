"""The maxout pointer-generator, and its seq2seq baseline."""

from sgcm.modeling_pointer.model import PointerGeneratorForQG

__all__ = ["PointerGeneratorForQG"]
