"""One training run, from a recipe to a checkpoint with its scores and its card."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

from datasets import Dataset
from transformers import AutoTokenizer, set_seed

from sgcm.checkpoints import locate
from sgcm.data.corpora import load_split
from sgcm.evaluation import reports, results
from sgcm.evaluation.asking import ask_about
from sgcm.evaluation.coco import coco_scores
from sgcm.pipelines import load_pipeline
from sgcm.processing.inputs import SGCMProcessor
from sgcm.training.arguments import Recipe
from sgcm.training.cards import describe_run, has_edited_card, write_card
from sgcm.training.export import export
from sgcm.training.features import Features, trained_types
from sgcm.training.publishing import Destination
from sgcm.training.resuming import checkpoint_to_resume, record_recipe
from sgcm.training.setup import add_lora, load_model
from sgcm.training.trainer import SGCMTrainer


def build_trainer(recipe: Recipe, examples: Dataset, validation: Dataset | None) -> SGCMTrainer:
    args = recipe.training
    set_seed(args.seed)
    tokenizer = AutoTokenizer.from_pretrained(locate(recipe.model.base_model))
    model = load_model(recipe, tokenizer, trained_types(examples, recipe.model))
    processor = SGCMProcessor(tokenizer, model.config)
    return SGCMTrainer(
        add_lora(model, recipe) if recipe.model.lora_rank else model,
        args,
        train_dataset=Features(examples, processor, recipe.model, args.seed),
        eval_dataset=None if validation is None else Features(validation, processor, recipe.model),
        processing_class=tokenizer,
    )


def run(
    recipe: Recipe, build: Callable[[Recipe, Dataset, Dataset | None], Any] = build_trainer
) -> dict[str, reports.Report]:
    """Return each scored split's report, in the main process."""
    args, folder = recipe.training, Path(recipe.training.output_dir)
    # Trainer's own pushes would upload its working files, and an adapter that loads as plain BART.
    destination = _destination(args) if args.push_to_hub else None
    args.push_to_hub = False
    recipe.scoring.check(recipe.model.use_salience)
    with args.main_process_first(desc="reading the data"):
        splits = {name: load_split(recipe.data, name) for name in ["train", "validation", *["test"] * args.do_predict]}
    examples = splits.pop("train")
    if examples is None or (args.do_predict and splits["test"] is None):
        raise ValueError(f"The data has no {'train' if examples is None else 'test'} split.")
    resumed = checkpoint_to_resume(recipe, examples)
    if destination:
        destination.open(recipe.data.data_license)
    trainer = build(recipe, examples, splits["validation"])
    if trainer.is_world_process_zero():
        record_recipe(recipe, examples)
        if recipe.model.use_salience:
            print(trainer.train_dataset.describe_labels())
    trainer.train(resume_from_checkpoint=resumed)
    model, tokenizer, steps = trainer.model, trainer.processing_class, trainer.state.global_step
    is_main, state = trainer.is_world_process_zero(), args.distributed_state
    # A process that exits with its group's threads running can abort, and the launcher then kills the one that saves.
    state.wait_for_everyone()
    trainer.accelerator.free_memory()
    del trainer
    gc.collect()
    state.destroy_process_group()
    if not is_main:
        return {}

    keep_card = has_edited_card(folder)
    record = describe_run(recipe, len(examples), steps)
    model.config.language = record["data"]["language"]  # not the base model's
    export(model, tokenizer, recipe.model, folder)
    write_card(folder, record, keep_card)  # the checkpoint is whole even if scoring is interrupted
    del model
    scored = _score(recipe, {name: split for name, split in splits.items() if split is not None}, record)
    write_card(folder, record, keep_card)
    print(f"Saved to {folder}.")
    if destination:
        print(destination.publish(folder))
    return scored


def _destination(args: Any) -> Destination:
    name = args.hub_model_id or Path(args.output_dir).name
    return Destination(name, bool(args.hub_private_repo), args.hub_token, args.hub_revision)


def _score(recipe: Recipe, splits: dict[str, Dataset], record: dict[str, Any]) -> dict[str, reports.Report]:
    """Score the saved checkpoint, write a results folder for each split, and add the card's scores to the record."""
    folder = Path(recipe.training.output_dir)
    ask = load_pipeline(str(folder), recipe.training.device)
    asked = {}
    for name, examples in splits.items():  # all of them before any metric, which may have to download a model
        asked[name] = ask_about(ask, examples, recipe.scoring, recipe.model)
        results.write_predictions(folder / "results" / name, asked[name].questions, record["recipe"])
    del ask
    scored = {}
    for name, examples in splits.items():
        scored[name] = {"split": name, **reports.report(asked[name], examples, recipe.scoring.metrics)}
        results.write_scores(folder / "results" / name, scored[name])
        record["scores"][name] = {"examples": len(examples), **coco_scores(asked[name].questions, examples["question"])}
        print(f"\nThe {name} split:\n{reports.readable(scored[name])}\n")
    return scored
