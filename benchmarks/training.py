"""Training examples a second, and the validation loss reached: our trainer against a stock Seq2SeqTrainer.

Every contestant takes the same examples, steps, learning rate and adapter. The stock ones train plain BART.
"""

import tempfile
import time
from pathlib import Path
from typing import Any

from datasets import Dataset
from peft import LoraConfig, get_peft_model
from transformers import (
    AutoTokenizer,
    BartForConditionalGeneration,
    DataCollatorForSeq2Seq,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    TrainerCallback,
    set_seed,
)

from benchmarks.common import fairytaleqa, own_process, parser, peak_gigabytes, report, spread
from sgcm.runtime.lora import PROJECTIONS
from sgcm.training.arguments import parse_recipe
from sgcm.training.process import prepare_process
from sgcm.training.run import build_trainer

RECIPE = Path(__file__).parent.parent / "training/recipes/stories.yaml"
BATCH_SIZE = 16
WARM_UP_STEPS = 2  # not timed: they prepare weights and kernels
CONTESTANTS = ("sgcm", "stock, bf16 and LoRA", "stock, bf16 and LoRA, tuned", "stock defaults")
Rows = list[dict[str, Any]]


class StepClock(TrainerCallback):
    def __init__(self) -> None:
        self.ends: list[float] = []

    def on_step_end(self, *args: Any, **kwargs: Any) -> None:
        self.ends.append(time.perf_counter())


def _ours(rows: Rows, validation: Rows, settings: dict[str, Any]) -> Any:
    # The stock trainers' inputs have a type, and no neighbouring sections or marked answers. So do ours.
    plain = {
        "mark_answers": False,
        "neighbour_share": 0,
        "skill_share": 0,
        "untyped_share": 0,
        "predict_with_generate": False,
    }
    flags = [f"--{name}={value}" for name, value in {**settings, **plain}.items()]
    prepare_process()
    return build_trainer(parse_recipe(flags, RECIPE), Dataset.from_list(rows), Dataset.from_list(validation))


def _stock(name: str, rows: Rows, validation: Rows, settings: dict[str, Any]) -> Any:
    recipe, tuned = parse_recipe([], RECIPE), "tuned" in name
    set_seed(recipe.training.seed)
    tokenizer = AutoTokenizer.from_pretrained(recipe.model.base_model)
    dropout = {"attention_dropout": 0.0, "activation_dropout": 0.0} if tuned else {}
    model = BartForConditionalGeneration.from_pretrained(recipe.model.base_model, **dropout)
    if "LoRA" in name:
        lora = LoraConfig(
            r=recipe.model.lora_rank,
            lora_alpha=recipe.model.lora_alpha,
            target_modules=PROJECTIONS,
            task_type="SEQ_2_SEQ_LM",
        )
        model = get_peft_model(model, lora)
        settings = {**settings, "bf16": recipe.training.bf16, "learning_rate": recipe.training.learning_rate}
    if tuned:
        settings["train_sampling_strategy"] = "group_by_length"

    def encode(row: dict[str, Any]) -> dict[str, Any]:
        text = f"question {row['question_type']}</s> {row['answer']}</s> {row['context']}"
        return {**tokenizer(text, truncation=True, max_length=520), "labels": tokenizer(row["question"])["input_ids"]}

    return Seq2SeqTrainer(
        model,
        Seq2SeqTrainingArguments(**settings, use_cpu=recipe.training.use_cpu),
        DataCollatorForSeq2Seq(tokenizer, model),
        train_dataset=Dataset.from_list(list(map(encode, rows))),
        eval_dataset=Dataset.from_list(list(map(encode, validation))),
    )


def measure(name: str, rows: Rows, validation: Rows) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "output_dir": folder,
            "per_device_train_batch_size": BATCH_SIZE,
            "per_device_eval_batch_size": 1,
            "num_train_epochs": 1,
            "warmup_steps": WARM_UP_STEPS,
            "save_strategy": "no",
            "disable_tqdm": True,
        }
        trainer = _ours(rows, validation, settings) if name == "sgcm" else _stock(name, rows, validation, settings)
        trainer.add_callback(clock := StepClock())
        trainer.train()
        ends = clock.ends[WARM_UP_STEPS - 1 :]
        figures = {"examples": len(rows), "examples_a_second": BATCH_SIZE * (len(ends) - 1) / (ends[-1] - ends[0])}
        return {**figures, "validation_loss": trainer.evaluate()["eval_loss"], "peak_gigabytes": peak_gigabytes()}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--steps", type=int, default=30)
    arguments.add_argument("--default_steps", type=int, default=6, help="for stock defaults, which are only timed")
    arguments.add_argument("--validation", type=int, default=200)
    arguments.add_argument("--contestants", nargs="+", default=CONTESTANTS, choices=CONTESTANTS)
    args = arguments.parse_args()
    rows, validation = (fairytaleqa(args.data_dir, split) for split in ("train", "validation"))
    figures = {}
    for name in args.contestants:
        steps, held_out = (args.default_steps, 1) if name == "stock defaults" else (args.steps, args.validation)
        with own_process() as process:
            measured = process.submit(
                measure, name, spread(rows, steps * BATCH_SIZE), spread(validation, held_out)
            ).result()
        if name == "stock defaults":
            del measured["validation_loss"]
        figures[name] = {key: round(value, 3) for key, value in measured.items()}
        print(name, figures[name], flush=True)
    report(figures, args.output)


if __name__ == "__main__":
    main()
