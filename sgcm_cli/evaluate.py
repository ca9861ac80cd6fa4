"""Score a checkpoint or a file of questions, and compare it with another."""

import argparse
import json
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from sgcm_cli.errors import quieten_libraries

_SYSTEM = "a file with one question a line, a results folder, or a checkpoint: a folder, a Hub id or a shipped name"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("system", help=_SYSTEM)
    parser.add_argument("--against", metavar="SYSTEM", help="give the lead over this system, with a paired interval")
    parser.add_argument(
        "--metrics",
        nargs="+",
        help="of coco, q_bleu, sacrebleu (these by default), bertscore, hcd, salience, coco_corpus, meteor",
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
    data.add_argument("--max-eval-samples", type=int, help="score a random sample of this size")

    asking = parser.add_argument_group("asking a checkpoint (default: as the pipeline does)")
    asking.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"])
    asking.add_argument("--plain-search", action="store_true", help="the best beam, without the pipeline's checks")
    asking.add_argument("--gold-salience", action="store_true", help="a plain search that is given the labels")
    asking.add_argument("--consensus", action="store_true", help="choose each question by consensus")
    asking.add_argument("--voters", nargs="+", metavar="CHECKPOINT", help="more checkpoints for the consensus")


def run(args: argparse.Namespace) -> None:
    from sgcm.data.corpora import DataArguments, load_split
    from sgcm.evaluation import reports, results
    from sgcm.evaluation.asking import ScoringArguments

    quieten_libraries()
    if args.output and args.output.exists() and any(args.output.iterdir()):
        raise FileExistsError(f"{args.output} is not empty. Choose another --output.")
    if args.validation_file and args.split != "validation":
        raise ValueError("--file is scored whole, so leave --split out.")
    scoring = _from_flags(ScoringArguments, args)
    if (examples := load_split(_from_flags(DataArguments, args), args.split)) is None:
        raise ValueError(f"{args.dataset} has no {args.split} split.")

    asked, recipe = _questions_of(args.system, examples, scoring, args)
    if args.output:
        results.write_predictions(args.output, asked.questions, recipe)
    measures, baseline = reports.measure(asked, examples, scoring.metrics), None
    if not measures:
        raise ValueError("Nothing to score: `salience` needs a checkpoint that has it, and `hcd` upstream FairytaleQA.")
    if args.against:
        other, _ = _questions_of(args.against, examples, scoring, args)
        baseline = reports.measure(other, examples, scoring.metrics)
    report = {"split": args.split, **reports.report(measures, examples, baseline)}
    if args.output:
        results.write_scores(args.output, report)
    print(json.dumps(report, indent=2) if args.format == "json" else reports.readable(report))


def _from_flags(kind: Any, args: argparse.Namespace) -> Any:
    given = {field.name: getattr(args, field.name, None) for field in fields(kind)}
    return kind(**{name: value for name, value in given.items() if value is not None})


def _questions_of(system: str, examples: Any, scoring: Any, args: argparse.Namespace) -> tuple[Any, Any]:
    """What the system asked and, for a checkpoint, the recipe that trains it and scores it in this way."""
    from sgcm.checkpoints import locate
    from sgcm.data.labels import LabelArguments
    from sgcm.evaluation.asking import Asked, ask_about
    from sgcm.evaluation.results import PREDICTIONS_FILE, read_predictions
    from sgcm.pipelines import load_pipeline
    from sgcm.training.cards import public, read_record

    path = Path(system, PREDICTIONS_FILE) if Path(system, PREDICTIONS_FILE).exists() else Path(system)
    if path.is_file() or path.suffix.lower() == ".txt":
        described = args.validation_file or f"the {args.split} split"
        return Asked(read_predictions(path, len(examples), described)), None
    ask = load_pipeline(system)
    trained = read_record(locate(system)).get("recipe", {})
    labelling = _from_flags(LabelArguments, argparse.Namespace(**trained))
    return ask_about(ask, examples, scoring, labelling), {**trained, **public(asdict(scoring))}
