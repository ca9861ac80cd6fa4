"""One training run of the quiz's writer or its judge, from a recipe to a checkpoint."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from datasets import Dataset
from transformers import AutoTokenizer, set_seed
from transformers.hf_argparser import HfArg

from sgcm.checkpoints import locate
from sgcm.data.quiz_texts import QuizTexts, read_lines
from sgcm.downloads import load_pinned
from sgcm.processing.inputs import SGCMProcessor
from sgcm.quiz.outline import Outline
from sgcm.quiz.prompts import Prompts
from sgcm.training.arguments import Recipe, SGCMArguments
from sgcm.training.cards import describe_run, has_edited_card, write_card
from sgcm.training.export import export
from sgcm.training.judge_features import JudgeFeatures, constructed
from sgcm.training.judge_trainer import JudgeTrainer, adapted_judge, save_judge
from sgcm.training.quiz_features import QuizFeatures
from sgcm.training.resuming import checkpoint_to_resume, record_recipe
from sgcm.training.setup import add_lora, load_model
from sgcm.training.trainer import SGCMTrainer

OUR_DATA = (
    "the model-written and model-labelled quiz data of sgcm-qg, on its own texts, on textbooks by OpenStax College "
    "(CC BY 3.0), on SQuAD 1.1's paragraphs (Rajpurkar et al. 2016; CC BY-SA 4.0) and on FairytaleQA's stories "
    "(Xu et al. 2022; Apache-2.0)"
)


@dataclass
class QuizData:
    quiz_data: str = HfArg(default="training/quiz", help="The folder of texts.jsonl and the files named below.")
    items: list[str] = HfArg(default_factory=list, help="Files of quiz items.")

    def read(self, files: list[str]) -> list[dict[str, Any]]:
        return [row for name in files for row in read_lines(Path(self.quiz_data, name))]


@dataclass
class WriterArguments(SGCMArguments, QuizData):
    pass


@dataclass
class JudgeArguments(QuizData):
    candidates: list[str] = HfArg(default_factory=list, help="Files of labelled candidates.")
    constructed: int = HfArg(default=0, help="How many items to train on too, many of them with a fault built in.")
    base_model: str = HfArg(default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", help="A DeBERTa v3 classifier.")
    base_revision: str | None = HfArg(default="6f5cf0a2b59cabb106aca4c287eed12e357e90eb", help="Its commit.")
    earlier_judge: str | None = HfArg(default=None, help="A judge on the same base, to train further.")
    frozen_layers: int = HfArg(default=4, help="The lowest layers are not trained, which saves time.")
    lora_rank: int = HfArg(default=16, help="Rank of the LoRA adapter.")
    lora_alpha: int = HfArg(default=32, help="LoRA's scale is alpha / rank.")


def train_writer(recipe: Recipe) -> None:
    settings, args = recipe.model, recipe.training
    items = settings.read(settings.items)
    resumed = _begin(recipe, items)
    tokenizer = AutoTokenizer.from_pretrained(locate(settings.base_model))
    model = load_model(recipe, tokenizer, [])
    model.config.question_types = sorted({item["type"] for item in items})
    model.config.writes_quizzes, model.config.language = True, recipe.data.data_language
    prompts = Prompts(SGCMProcessor(tokenizer, model.config))
    features: Any = QuizFeatures(items, _outlines(recipe), prompts, settings, args.seed)
    model = add_lora(model, recipe) if settings.lora_rank else model
    trainer = SGCMTrainer(model, args, train_dataset=features, processing_class=tokenizer)
    trainer.train(resume_from_checkpoint=resumed)
    keep_card = has_edited_card(folder := Path(args.output_dir))
    export(trainer.model, tokenizer, settings, folder)
    write_card(folder, describe(recipe, len(items), trainer.state.global_step), keep_card)


def train_judge(recipe: Recipe) -> None:
    settings, args = recipe.model, recipe.training
    made = constructed(settings.read(settings.items), settings.constructed, random.Random(args.seed))
    rows = [*settings.read(settings.candidates), *made]
    resumed = _begin(recipe, rows)
    tokenizer = load_pinned(AutoTokenizer, settings.base_model, settings.base_revision)
    features = JudgeFeatures(rows, _outlines(recipe), tokenizer, args.seed)
    trainer = JudgeTrainer(adapted_judge(settings), args, train_dataset=features)
    trainer.train(resume_from_checkpoint=resumed)
    keep_card = has_edited_card(folder := Path(args.output_dir))
    save_judge(trainer.model, settings, folder)
    write_card(folder, describe(recipe, len(rows), trainer.state.global_step), keep_card)


def describe(recipe: Recipe, examples: int, steps: int) -> dict[str, Any]:
    record, data = describe_run(recipe, examples, steps), recipe.data
    source = {"description": data.data_description or OUR_DATA, "license": data.data_license}
    earlier = [other for other in record["earlier_data"] if other != source]
    own = {**source, "language": data.data_language, "hub_id": None, "examples": examples}
    return {**record, "data": own, "earlier_data": earlier}


def _begin(recipe: Recipe, rows: list[dict[str, Any]]) -> str | None:
    """The checkpoint to resume from, if there is one."""
    if not rows:
        raise ValueError("The recipe names no items or candidates to train on.")
    if recipe.training.world_size > 1:
        raise ValueError("The quiz's models train in one process.")
    examples = Dataset.from_dict({"row": list(map(json.dumps, rows))})
    resumed = checkpoint_to_resume(recipe, examples)
    record_recipe(recipe, examples)
    set_seed(recipe.training.seed)
    return resumed


def _outlines(recipe: Recipe) -> Callable[[str], Outline]:
    texts = QuizTexts(Path(recipe.model.quiz_data), recipe.data.data_dir)
    return cache(lambda source: Outline(texts.document(source)))
