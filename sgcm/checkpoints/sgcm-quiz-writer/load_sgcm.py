"""Loads this checkpoint's classes from the installed sgcm-qg package."""

from importlib import import_module

try:
    SGCMConfig = import_module("sgcm").SGCMConfig
    SGCMForConditionalGeneration = import_module("sgcm").SGCMForConditionalGeneration
except (ModuleNotFoundError, AttributeError) as error:
    raise ImportError("This model needs the sgcm-qg package: run `pip install .` in a clone of it.") from error
