"""Score a checkpoint or a file of questions, and compare it with another."""

import argparse
import json
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from sgcm_cli.errors import quieten_libraries
from sgcm_cli.flags import add_batch_size, add_device

_ASKING = (
    "precision",
    "num_beams",
    "untyped",
    "plain_search",
    "gold_salience",
    "consensus",
    "voters",
    "max_eval_samples",
    "device",
    "batch_size",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "system",
        help="a checkpoint (a folder, a Hub id or a shipped name), a results folder, or a file of questions: "
        "one a line, or a CSV, TSV or JSONL with a `question` column",
    )
    parser.add_argument("--against", help="a results folder or a file of questions: give the lead over it, paired")
    parser.add_argument(
        "--metrics",
        nargs="+",
        help="of coco, q_bleu, sacrebleu (these by default), bertscore, hcd, salience, coco_corpus, grouped, meteor",
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--output", type=Path, help="a new folder for the recipe, the questions and the scores")

    data = parser.add_argument_group("data (default: FairytaleQA's validation split)")
    data.add_argument("--split", choices=["validation", "test"], default="validation")
    data.add_argument("--data-dir", help="a local copy of FairytaleQA: its folder or its archive")
    data.add_argument("--scheme", choices=["skill", "hcd"], help="all of FairytaleQA's questions, or HCD's")
    data.add_argument("--dataset", help="a Hub dataset id")
    data.add_argument("--dataset-config")
    data.add_argument("--file", dest="validation_file", help="a CSV, TSV, JSONL, or SQuAD or HotpotQA JSON")
    data.add_argument("--hotpotqa-context", choices=["supporting_facts", "full_documents"])
    for column in ("context", "question", "answer", "question-type", "answer-start"):
        data.add_argument(f"--{column}-column", metavar="NAME")

    asking = parser.add_argument_group("asking a checkpoint (default: as the pipeline does)")
    asking.add_argument("--max-eval-samples", type=int, help="ask about a random sample of this size")
    asking.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"])
    asking.add_argument("--num-beams", type=int, help="default: the checkpoint's")
    asking.add_argument("--untyped", action="store_true", help="give the model no question type")
    asking.add_argument("--plain-search", action="store_true", help="the best beam, without the pipeline's checks")
    asking.add_argument("--gold-salience", action="store_true", help="a plain search that is given the labels")
    asking.add_argument("--consensus", action="store_true", help="choose each question by consensus")
    asking.add_argument("--voters", nargs="+", metavar="CHECKPOINT", help="more checkpoints for the consensus")
    add_device(asking)
    add_batch_size(asking)


def run(args: argparse.Namespace) -> None:
    from sgcm.data.corpora import DataArguments, load_split
    from sgcm.evaluation import reports, results
    from sgcm.evaluation.arguments import ScoringArguments
    from sgcm.evaluation.asking import Asked
    from sgcm.training.cards import public

    quieten_libraries()
    folder = Path(args.system)
    is_written = folder.is_file() or folder.suffix.lower() == ".txt" or (folder / results.PREDICTIONS_FILE).is_file()
    _check_flags(args, is_written)
    scoring, data = _from(ScoringArguments, vars(args)), _from(DataArguments, vars(args))
    scoring.check()
    if (examples := load_split(data, args.split)) is None:
        raise ValueError(f"{args.dataset} has no {args.split} split.")

    def written(name: str) -> Asked:
        path = Path(name, results.PREDICTIONS_FILE) if Path(name).is_dir() else Path(name)
        described = args.validation_file or f"the {args.split} split" + " of the HCD scheme" * (args.scheme == "hcd")
        return Asked(results.read_predictions(path, len(examples), described))

    other = written(args.against) if args.against else None
    if is_written:
        asked, recipe = written(args.system), results.read_recipe(folder)
    else:
        asked, recipe = _ask(args, examples, scoring)
    if args.output:
        results.write_predictions(args.output, asked.questions, recipe)
    data_flags = public({name: getattr(args, name) for name in asdict(data) if getattr(args, name, None)})
    report = {"split": args.split, **data_flags, **reports.report(asked, examples, scoring.metrics, other)}
    if args.output:
        results.write_scores(args.output, report)
    print(json.dumps(report, indent=2) if args.format == "json" else reports.readable(report))


def _check_flags(args: argparse.Namespace, is_written: bool) -> None:
    if args.output and args.output.exists() and any(args.output.iterdir()):
        raise FileExistsError(f"{args.output} is not empty. Choose another --output.")
    if args.validation_file and args.split != "validation":
        raise ValueError("--file is scored whole, so leave --split out.")
    if is_written and (given := [name for name in _ASKING if getattr(args, name)]):
        raise ValueError(f"--{given[0].replace('_', '-')} needs a checkpoint, and {args.system} holds questions.")
    if args.against and args.max_eval_samples:
        raise ValueError("--against compares on a whole split, so leave --max-eval-samples out.")


def _from(kind: Any, values: dict[str, Any]) -> Any:
    return kind(**{field.name: values[field.name] for field in fields(kind) if values.get(field.name) is not None})


def _ask(args: argparse.Namespace, examples: Any, scoring: Any) -> tuple[Any, dict[str, Any]]:
    """Its questions, and the recipe that trains it and scores it in this way."""
    from sgcm.checkpoints import locate
    from sgcm.data.labels import LabelArguments
    from sgcm.evaluation.asking import ask_about
    from sgcm.pipelines import load_pipeline
    from sgcm.training.cards import public, read_record

    ask = load_pipeline(args.system, args.device, batch_size=args.batch_size)
    scoring.check(ask.model.config.use_salience)
    trained = read_record(locate(args.system)).get("recipe", {})
    return ask_about(ask, examples, scoring, _from(LabelArguments, trained)), {**trained, **public(asdict(scoring))}
