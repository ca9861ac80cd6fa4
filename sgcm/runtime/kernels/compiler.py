"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.registry import cpu_target

# All of fast maths but the promise of no infinities, which masks hold.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"afn", "arcp", "contract", "nnan", "nsz", "reassoc"}}


def compiles_for(feature: str) -> bool:
    """By LLVM's name for it. The features are part of a cached kernel's key."""
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


def kernel(function: Callable[..., Any]) -> Any:
    """Compiled for this processor on first use, and kept on disk until the function's own file changes.

    So after changing a constant that a kernel imports, change the kernel's file too.
    """
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder can be written to
        return numba.njit(**_OPTIONS)(function)


def helper(function: Callable[..., Any]) -> Any:
    """For kernels alone to call. Without wrappers for Python and C, it compiles sooner."""
    return numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **_OPTIONS)(function)
