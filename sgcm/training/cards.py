"""Model cards, generated from the record of a run."""

import json
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, PackageLoader
from transformers import AutoConfig
from transformers.utils import CONFIG_NAME, cached_file

from sgcm.checkpoints import QUIZ_WRITER, SHIPPED, checkpoint, locate
from sgcm.configuration import SGCMConfig
from sgcm.evaluation.coco import METRIC_NAMES
from sgcm.pipelines import TASK
from sgcm.readers import read_json
from sgcm.training.arguments import SGCMArguments

CARD_FILE = "README.md"
RECORD_FILE = "training_record.json"
FAIRYTALEQA = "[FairytaleQA](https://github.com/uci-soe/FairytaleQAData) (Xu et al. 2022), written by education experts"
# A card is public: it holds no token and no path.
_UNPUBLISHED = (
    "hub_",
    "push_to_hub",
    "output_dir",
    "data_dir",
    "quiz_data",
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
        "earlier_data": _earlier_data(recipe.model),
        "steps": steps,
        "processes": recipe.training.world_size,
        "recipe": settings,
        "scores": {},
    }


def _earlier_data(settings: Any) -> list[dict[str, Any]]:
    """What the base model was trained on, if it is one of ours. Its credit and its terms pass on."""
    if not isinstance(settings, SGCMArguments) or not isinstance(settings.base.config, SGCMConfig):
        return []
    record = read_record(locate(settings.base_model))
    sources = [*record.get("earlier_data", ()), *([record["data"]] if record else ())]
    return [{name: source[name] for name in ("description", "license")} for source in sources]


def _licence_of_weights(record: dict[str, Any]) -> str | None:
    """The last data's, unless earlier data demands its own of all that is made from it."""
    earlier = (source["license"] or "" for source in record.get("earlier_data", ()))
    return next((name for name in earlier if "-sa-" in name), record.get("data", {}).get("license"))


def _eval_results(record: dict[str, Any]) -> list[EvalResult]:
    hub_id = record.get("data", {}).get("hub_id")
    return [
        EvalResult(
            TASK, hub_id or "other", hub_id or split, metric, scores[metric], dataset_split=split, metric_name=name
        )
        for split, scores in record.get("scores", {}).items()
        for metric, name in METRIC_NAMES.items()
    ]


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


def render_card(folder: Path, model_id: str | None = None, branch: str | None = None) -> str:
    """The card of the checkpoint in `folder`. Its example loads `model_id`, or else a folder of the model's name."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    record = read_record(folder)
    data = record.get("data", {})
    adapted = config.base_model_name if getattr(config, "base_model_revision", None) else None
    name, licence = record.get("name", folder.resolve().name), _licence_of_weights(record)
    title = name if model_id is None else model_id.split("/")[-1]
    metadata = ModelCardData(
        model_name=title,
        eval_results=_eval_results(record) or None,
        pipeline_tag="text-generation",  # the Hub takes only tags of its own list, and this is the closest
        library_name="transformers",
        tags=[TASK, config.model_type],
        license=licence,
        language=data.get("language"),
        datasets=data.get("hub_id"),
        base_model=record["base_model"] if record.get("base_model_is_on_hub") else adapted,
    )
    shipped = model_id is None and name in SHIPPED and folder.resolve() == Path(checkpoint(name)).resolve()
    location = json.dumps(model_id or name) + (f", revision={json.dumps(branch)}" if branch else "")
    templates = Environment(
        loader=PackageLoader("sgcm.training", "card_templates"), trim_blocks=True, keep_trailing_newline=True
    )
    kind = QUIZ_WRITER if getattr(config, "writes_quizzes", False) else config.model_type
    return templates.get_template(f"{kind}.md").render(
        metadata=metadata.to_yaml(),
        name=title,
        licence=licence,
        model=f'sgcm.checkpoint("{name}")' if shipped else location,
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
