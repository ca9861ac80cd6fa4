"""Model cards, generated from the record of a run."""

import json
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import ModelCardData
from jinja2 import Environment, PackageLoader
from transformers import AutoConfig
from transformers.utils import CONFIG_NAME, cached_file

from sgcm.checkpoints import SHIPPED, checkpoint, locate
from sgcm.evaluation.coco import METRIC_NAMES
from sgcm.readers import read_json

CARD_FILE = "README.md"
RECORD_FILE = "training_record.json"
FAIRYTALEQA = "[FairytaleQA](https://github.com/uci-soe/FairytaleQAData) (Xu et al. 2022), written by education experts"
# A card is public: it holds no token and no path.
_UNPUBLISHED = (
    "hub_",
    "push_to_hub",
    "output_dir",
    "data_dir",
    "data_description",
    "preprocessing_",
    "resume_from",
    "save_",
    "logging_",
    "do_",
    "run_name",
)


def describe_run(recipe: Any, examples: int, steps: int) -> dict[str, Any]:
    data = recipe.data
    settings = public(recipe.settings)
    if data.train_file is not None:
        settings.pop("dataset", None)
    if data.is_upstream_fairytaleqa and not data.added_data:
        source = {"description": FAIRYTALEQA, "license": "apache-2.0", "language": "en", "hub_id": None}
    else:
        names = filter(None, [data.train_file or data.dataset or "fairytaleqa", data.added_data])
        is_on_hub = not (data.is_upstream_fairytaleqa or data.train_file or Path(data.dataset).exists())
        source = {
            "description": data.data_description or " and ".join(f"`{_public(name)}`" for name in names),
            "license": data.data_license,
            "language": data.data_language,
            "hub_id": data.dataset if is_on_hub else None,
        }
    base = recipe.model.base_model
    return {
        "name": Path(recipe.training.output_dir).resolve().name,
        "base_model": _public(base),
        "base_model_is_on_hub": bool(base) and not Path(locate(base)).exists(),
        "data": {**source, "examples": examples},
        "steps": steps,
        "processes": recipe.training.world_size,
        "recipe": settings,
        "scores": {},
    }


def read_record(model: str | Path) -> dict[str, Any]:
    """The record of a folder's or a Hub repository's training. It is empty if none was saved."""
    path = cached_file(model, RECORD_FILE, _raise_exceptions_for_missing_entries=False)
    return read_json(path) if path else {}


def public(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: _public(value) for name, value in settings.items() if not name.startswith(_UNPUBLISHED)}


def _public(value: Any) -> Any:
    """A local path is reduced to its last part."""
    if isinstance(value, list):
        return list(map(_public, value))
    if isinstance(value, str) and ("/" in value or "\\" in value) and Path(value).exists():
        return Path(value).name
    return value


def render_card(folder: Path, model_id: str | None = None) -> str:
    """The card of the checkpoint in `folder`. Its example loads `model_id`, or else a folder of the model's name."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    record = read_record(folder)
    data = record.get("data", {})
    adapted = config.base_model_name if getattr(config, "base_model_revision", None) else None
    metadata = ModelCardData(
        library_name="transformers",
        tags=["question-generation", config.model_type],
        license=data.get("license"),
        language=data.get("language"),
        datasets=data.get("hub_id"),
        base_model=record["base_model"] if record.get("base_model_is_on_hub") else adapted,
    )
    name = record.get("name", folder.resolve().name)
    shipped = model_id is None and name in SHIPPED and folder.resolve() == Path(checkpoint(name)).resolve()
    templates = Environment(
        loader=PackageLoader("sgcm.training", "card_templates"), trim_blocks=True, keep_trailing_newline=True
    )
    return templates.get_template(f"{config.model_type}.md").render(
        metadata=metadata.to_yaml(),
        name=name if model_id is None else model_id.split("/")[-1],
        model=f'sgcm.checkpoint("{name}")' if shipped else json.dumps(model_id or name),
        config=config,
        record=record,
        recipe=yaml.safe_dump(record.get("recipe"), sort_keys=False).strip(),
        metrics=METRIC_NAMES,
    )


def has_edited_card(folder: Path) -> bool:
    """Whether the folder has a README that someone wrote or changed."""
    card = folder / CARD_FILE
    if not card.exists():
        return False
    return not (folder / CONFIG_NAME).exists() or card.read_text(encoding="utf-8") != render_card(folder)


def write_card(folder: Path, record: dict[str, Any], keep_card: bool) -> None:
    (folder / RECORD_FILE).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    if not keep_card:
        (folder / CARD_FILE).write_text(render_card(folder), encoding="utf-8")
