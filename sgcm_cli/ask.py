"""Write the questions that answers answer, from a text file."""

import argparse
import json
import sys
import textwrap
import unicodedata
import warnings
from typing import Any

from sgcm_cli.errors import quieten_libraries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a UTF-8 text file")
    parser.add_argument(
        "--answer", action="append", required=True, help="words of the text or a paraphrase; repeat for more"
    )
    parser.add_argument("--answer-start", type=int, help="which occurrence is meant, in characters from 0")
    parser.add_argument("--question-type", "--type", help='such as feeling or "causal relationship"')
    parser.add_argument(
        "--num-questions", "-n", type=int, default=1, help="distinct questions for each answer (default: 1)"
    )
    parser.add_argument("--num-beams", type=int, help="default: the checkpoint's")
    parser.add_argument("--consensus", action="store_true", help="draw many questions and keep the most agreed; slower")
    parser.add_argument("--voters", nargs="+", metavar="CHECKPOINT", help="more checkpoints for the consensus")
    parser.add_argument("--model", help="a Hub id or a folder (default: the shipped English checkpoint)")
    parser.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"], default="auto")
    parser.add_argument("--format", choices=["text", "jsonl"], default="text")


def run(args: argparse.Namespace) -> None:
    from sgcm.pipelines import load_pipeline
    from sgcm.readers import read_text

    context = read_text(args.file)
    quieten_libraries()
    ask = load_pipeline(args.model)
    options = {
        name: getattr(args, name)
        for name in ("answer_start", "question_type", "num_questions", "num_beams", "precision", "consensus", "voters")
    }
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        if len(args.answer) == 1:
            answered = [ask(context, answer=args.answer[0], **options)]
        else:
            answered = ask([{"context": context, "answer": answer} for answer in args.answer], **options)
    for result in (result for results in answered for result in results):
        print(json.dumps(result) if args.format == "jsonl" else _readable(result))
    for note in notes:
        print(f"Note: {note.message}", file=sys.stderr)


def _readable(result: dict[str, Any]) -> str:
    lines = [("Question: ", result["question"]), ("Answer:   ", result["answer"])]
    lines += [("Evidence: ", sentence["text"]) for sentence in result["evidence"]]
    return "".join(
        textwrap.fill(_printable(text), 100, initial_indent=label, subsequent_indent=" " * len(label)) + "\n"
        for label, text in lines
    )


def _printable(text: str) -> str:
    """Control characters in a file must not reach the terminal as commands."""
    return "".join("\ufffd" if unicodedata.category(char) == "Cc" else char for char in " ".join(text.split()))
