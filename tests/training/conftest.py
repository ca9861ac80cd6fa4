import pytest

from sgcm.training.arguments import parse_recipe
from tests.support import ROOT


@pytest.fixture
def flags(needs_spacy, bart_folder, train_file, tmp_path):
    """A run of a few steps on the tiny BART. Later flags override these."""
    return [
        *("--base_model", str(bart_folder), "--train_file", str(train_file), "--output_dir", str(tmp_path / "run")),
        *("--use_cpu", "--bf16", "false", "--lora_rank", "4", "--warmup_steps", "0", "--max_steps", "4"),
        *("--per_device_train_batch_size", "2", "--logging_steps", "1", "--generation_max_length", "10"),
    ]


@pytest.fixture
def recipe(flags):
    return lambda *more: parse_recipe([*flags, *map(str, more)], ROOT / "training/recipes/stories.yaml")
