"""Loads this checkpoint's classes from the installed sgcm-qg package."""

from importlib import import_module

try:
    PointerGeneratorConfig = import_module("sgcm").PointerGeneratorConfig
    PointerGeneratorForQG = import_module("sgcm").PointerGeneratorForQG
except (ModuleNotFoundError, AttributeError) as error:
    raise ImportError("This model needs the sgcm-qg package: run `pip install .` in a clone of it.") from error
