"""Running a command again continues its run. A different recipe never continues another's, or overwrites it."""

import hashlib
import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from datasets import Dataset
from transformers.utils import CONFIG_NAME

from sgcm.evaluation.arguments import ScoringArguments
from sgcm.training.arguments import Recipe

RECIPE_FILE = "recipe.json"
# These do not change the weights that a run arrives at.
_INCIDENTAL = (
    *(
        "output_dir",
        "data_dir",
        "data_license",
        "data_description",
        "data_language",
        "resume_from_checkpoint",
        "push_to_hub",
        "hub_",
        "do_",
        "save_",
    ),
    *("logging_", "log_", "report_to", "run_name", "disable_tqdm", "dataloader_", "use_cpu"),
    *("train_file", "validation_file", "test_file", "preprocessing_", "replace_unknown", "min_decode_steps"),
    *("eval_", "max_eval_", "per_device_eval_", "predict_with", "generation_", "length_penalty"),
    *(field.name for field in fields(ScoringArguments)),
)


def checkpoint_to_resume(recipe: Recipe, examples: Dataset) -> str | None:
    folder, chosen = Path(recipe.training.output_dir), recipe.training.resume_from_checkpoint
    checkpoints = [
        path for path in folder.glob("checkpoint-*") if path.name.partition("-")[2].isdecimal() and _is_complete(path)
    ]
    if chosen and Path(chosen).resolve().parent == folder.resolve():
        return chosen
    if not checkpoints and not (folder / CONFIG_NAME).exists():
        return chosen
    if chosen or not (folder / RECIPE_FILE).exists():
        raise FileExistsError(f"{folder} already holds a model. Choose another --output_dir.")
    before, now = json.loads((folder / RECIPE_FILE).read_text(encoding="utf-8")), _essential(recipe, examples)
    # The digest of the data says more than the name of its dataset.
    if changed := sorted(name for name in {*before, *now} - {"dataset"} if before.get(name) != now.get(name)):
        raise FileExistsError(
            f"{folder} holds a run with a different {', '.join(changed)}. Choose another --output_dir."
        )
    return str(max(checkpoints, key=lambda path: int(path.name.split("-")[1]))) if checkpoints else None


def record_recipe(recipe: Recipe, examples: Dataset) -> None:
    folder = Path(recipe.training.output_dir)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECIPE_FILE).write_text(json.dumps(_essential(recipe, examples), indent=2), encoding="utf-8")


def _essential(recipe: Recipe, examples: Dataset) -> dict[str, Any]:
    digest = hashlib.sha256()
    incidental = {"place", "story", "explicitness", "hcd_section"}.intersection(examples.column_names)
    for rows in examples.remove_columns(list(incidental)).iter(1000):
        digest.update(json.dumps(rows).encode())
    settings = {name: value for name, value in recipe.settings.items() if not name.startswith(_INCIDENTAL)}
    return {**settings, "number of processes": recipe.training.world_size, "training data": digest.hexdigest()}


def _is_complete(checkpoint: Path) -> bool:
    """Trainer writes its state last, so a checkpoint cut short by a kill has none, or half of one."""
    try:
        return bool(json.loads((checkpoint / "trainer_state.json").read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return False
