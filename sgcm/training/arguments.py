"""The settings of a run: a YAML recipe, overridden by flags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import torch
import yaml
from transformers import HfArgumentParser, Seq2SeqTrainingArguments
from transformers.hf_argparser import HfArg

from sgcm.configuration.sgcm import SALIENCE_MODES
from sgcm.data.corpora import DataArguments
from sgcm.data.labels import LabelArguments
from sgcm.evaluation.arguments import ScoringArguments
from sgcm.readers import read_text
from sgcm.runtime.hardware import has_fast_bf16
from sgcm.training.base import Base, find_base


@dataclass
class SGCMArguments(LabelArguments):
    base_model: str = HfArg(
        default="facebook/bart-base", help="A BART or an SGCM: a Hub id, a folder or a shipped name."
    )
    lora_rank: int = HfArg(default=32, help="Rank of the LoRA adapter. 0 fine-tunes every weight.")
    lora_alpha: int = HfArg(default=64, help="LoRA's scale is alpha / rank.")
    frozen_encoder_layers: int = HfArg(default=0, help="The lowest encoder layers are not trained, which saves time.")
    attention_dropout: float = HfArg(default=0.0, help="Dropout on attention weights. Slow on a CPU.")
    activation_dropout: float = HfArg(default=0.0, help="Dropout inside feed-forward blocks. Slow on a CPU.")
    use_salience: bool = HfArg(default=True, help="False trains the plain BART baseline.")
    salience_mode: str = HfArg(default="soft", help="Salience at inference.", metadata={"choices": SALIENCE_MODES})
    predicted_salience_share: float = HfArg(
        default=0.0, help="Share of inputs whose decoder gets predicted salience, not labels."
    )
    mark_answers: bool = HfArg(default=True, help="Mark the answer in the passage, where its place is known.")
    bos_opens_targets: bool | None = HfArg(default=None, help="False: no <s> opens a question. Default: as the base.")
    skill_share: float = HfArg(default=0.0, help="Share of inputs whose attribute is replaced by its skill.")
    untyped_share: float = HfArg(default=0.0, help="Share of inputs given no question type.")
    neighbour_share: float = HfArg(default=0.0, help="Share of passages padded with neighbouring sections.")
    crop_share: float = HfArg(default=0.0, help="Share of factual passages cut to the answer's neighbourhood.")
    story_crop_share: float = HfArg(default=0.0, help="The same for other passages, which keep a little more.")
    proposal_share: float = HfArg(default=0.0, help="Share of examples that teach proposing answers, for quizzes.")
    factual_proposal_share: float = HfArg(default=0.0, help="The same, among factual examples.")
    retained_share: float = HfArg(
        default=0.0, help="When an adapter is trained further: its earlier weights' share in the saved ones."
    )
    int8_frozen: bool = HfArg(default=False, help="Multiply frozen weights in int8 on an x86 CPU, even without bf16.")
    max_input_tokens: int = HfArg(default=520, help="Longer inputs are windowed.")
    length_penalty: float = HfArg(default=1.0, help="The checkpoint's default for beam search.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.frozen_encoder_layers and not self.lora_rank:
            raise ValueError("frozen_encoder_layers needs LoRA: set lora_rank above 0.")
        shares = [value for name, value in vars(self).items() if name.endswith("_share")]
        if not all(0 <= share <= 1 for share in shares) or self.skill_share + self.untyped_share > 1:
            raise ValueError("Shares must lie between 0 and 1, and skill_share + untyped_share must not pass 1.")
        if self.proposes and not self.mark_answers:
            raise ValueError("Proposing answers needs mark_answers.")

    @cached_property
    def base(self) -> Base:
        return find_base(self)

    @property
    def proposes(self) -> bool:
        return bool(self.proposal_share or self.factual_proposal_share)


@dataclass
class PointerArguments:
    """The defaults are the paper's Table 1."""

    base_model: ClassVar[None] = None
    use_salience: ClassVar[bool] = False

    continue_from: str | None = HfArg(
        default=None, help="A pointer-generator of the same sizes to start from: a Hub id, a folder or a shipped name."
    )
    use_pointer: bool = HfArg(default=True, help="False trains the seq2seq baseline.")
    replace_unknown: bool = HfArg(default=False, help="The baseline's copy step: fill unknown words from the sentence.")
    vocab_size: int = HfArg(default=100_000, help="Words that have an embedding.")
    output_vocab_size: int = HfArg(default=100_000, help="Words that can be written without being copied.")
    sampled_words: int = HfArg(default=0, help="The baseline's loss estimates its softmax from this many. 0: from all.")
    word_vectors: str = HfArg(
        default="de_core_news_lg", help="The spaCy pipeline whose vectors are the embeddings. none: learn them."
    )
    embedding_size: int = HfArg(default=300, help="With word_vectors, it must be their size.")
    hidden_size: int = HfArg(default=300, help="Of the decoder, and of the encoder's two directions together.")
    dropout: float = HfArg(default=0.3, help="In the encoder and the decoder.")
    answer_size: int = HfArg(default=3, help="Size of the answer tag's embedding.")
    pos_size: int = HfArg(default=25, help="Size of the part of speech's embedding. 0 leaves it out.")
    role_size: int = HfArg(default=25, help="The same, for semantic roles.")
    dependency_size: int = HfArg(default=0, help="The same, for dependency labels.")
    noun_class_size: int = HfArg(default=0, help="The same, for what a noun denotes.")
    offer_forms: bool = HfArg(default=False, help="Let it copy the first word in lower case, and singular verbs.")
    copy_feedback: bool = HfArg(default=False, help="Tell the decoder where its last word stands in the sentence.")
    read_statements: bool = HfArg(default=False, help="Read only the answer's clause, rewritten as a main clause.")
    noise_share: float = HfArg(default=0.0, help="Share of confusable tags that are replaced by a parser's mistake.")
    long_share: float = HfArg(default=0.0, help="Share of sentences made longer with others' attributes.")
    min_decode_steps: int = HfArg(default=0, help="The checkpoint's shortest question, in words.")
    preprocessing_processes: int = HfArg(default=1, help="Processes that parse the data. The parse is cached.")


@dataclass
class RunArguments(Seq2SeqTrainingArguments):
    max_warmup_share: float = HfArg(default=0.2, help="A recipe's warm-up is cut to this share of a short run.")

    def get_warmup_steps(self, num_training_steps: int) -> int:
        return min(super().get_warmup_steps(num_training_steps), int(self.max_warmup_share * num_training_steps))


@dataclass
class Recipe:
    model: Any  # SGCMArguments or PointerArguments
    data: DataArguments
    scoring: ScoringArguments
    training: RunArguments
    settings: dict[str, Any]  # every setting that the file or a flag changed from its default


def parse_recipe(argv: Sequence[str], default_recipe: Path, model_arguments: type = SGCMArguments) -> Recipe:
    """Read `[RECIPE.yaml] [--flag value ...]`."""
    named = bool(argv) and not argv[0].startswith("-")
    path, flags = (Path(argv[0]), argv[1:]) if named else (default_recipe, argv)
    parser = HfArgumentParser(
        (model_arguments, DataArguments, ScoringArguments, RunArguments),
        usage="%(prog)s [RECIPE.yaml] [--flag value ...]",
        allow_abbrev=False,
    )
    settings = yaml.safe_load(read_text(path)) or {}
    stock = vars(parser.parse_args([]))
    if not isinstance(settings, dict):
        raise ValueError(f"{path} is not a recipe: write one `name: value` a line.")
    if unknown := sorted(set(settings) - set(stock)):
        raise ValueError(f"{path} has unknown settings: {', '.join(unknown)}. See --help.")
    _check_values(parser, settings, path)
    parser.set_defaults(**{**_defaults(path.stem), **settings})
    given = parser.parse_args(flags)
    device = (None if given.use_cpu else torch.accelerator.current_accelerator()) or torch.device("cpu")
    parser.set_defaults(bf16=settings.get("bf16", has_fast_bf16(device) and not given.fp16))
    if given.warmup_steps and given.warmup_steps != parser.get_default("warmup_steps"):  # a flag is meant for this run
        parser.set_defaults(max_warmup_share=1.0)
    stock.update(_defaults(path.stem))
    changed = {
        name: value
        for name, value in vars(parser.parse_args(flags)).items()
        if name in settings or value != stock[name]
    }
    model, data, scoring, training = parser.parse_args_into_dataclasses(list(flags), look_for_args_file=False)
    if data.train_file is not None:  # it replaces the recipe's dataset
        changed.pop("dataset", None)
    return Recipe(model, data, scoring, training, changed)


def _check_values(parser: HfArgumentParser, settings: dict[str, Any], path: Path) -> None:
    """argparse checks flags only, and a recipe's values reach it as defaults."""
    for action in parser._actions:
        if (value := settings.get(action.dest)) is None:
            continue
        if action.nargs == "+" and isinstance(value, str):
            value = settings[action.dest] = [value]
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, str) and action.choices and one not in action.choices:
                choices = ", ".join(map(str, action.choices))
                raise ValueError(f"{path}: {action.dest} cannot be {one!r}. Choose from: {choices}.")


def _defaults(name: str) -> dict[str, Any]:
    on_cpu = not torch.accelerator.is_available()
    return {
        "output_dir": f"runs/{name}",
        "use_cpu": on_cpu,  # without it, processes on a CPU would each train a model of their own
        "dataloader_pin_memory": not on_cpu,
        "optim": "adamw_torch_fused",
        "remove_unused_columns": False,
        "ddp_find_unused_parameters": False,
        "predict_with_generate": True,
        "generation_num_beams": 8,
        "generation_max_length": 64,
    }
