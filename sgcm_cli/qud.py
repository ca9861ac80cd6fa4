"""Write the questions that each sentence of a German text answers (questions under discussion)."""

import argparse
from pathlib import Path

from sgcm_cli import ask
from sgcm_cli.errors import quieten_libraries
from sgcm_cli.flags import add_batch_size, add_device
from sgcm_cli.printing import warnings_as_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ask.add_arguments(full := argparse.ArgumentParser())
    parser.set_defaults(**vars(full.parse_args(["-"])))  # for the flags that only English has
    ask.add_source(parser)
    parser.add_argument(
        "--num-questions", "-n", type=int, help="default: all as text, JSONL or CSV, and the best 10 in other formats"
    )
    parser.add_argument("--check", action=argparse.BooleanOptionalAction, help="leave out broken questions (default)")
    parser.add_argument("--min-score", type=float, metavar="0-1", help="in place of the check's own limits")
    parser.add_argument("--plot", type=Path, metavar="IMAGE", help="with --answer: draw the decoder's attention")
    ask.add_output_and_answers(parser, "words of the text")
    model = parser.add_argument_group("model")
    model.add_argument("--model", help="a Hub id or a folder (default: the shipped German checkpoint)")
    model.add_argument("--num-beams", type=int, help="default: greedy search")
    add_device(model)
    add_batch_size(model)


def run(args: argparse.Namespace) -> None:
    ask.settle_output(args)
    if args.plot and (len(args.answer or ()) != 1 or args.output or args.format == "quiz"):
        raise ValueError("--plot draws one question. Choose it with --answer, and leave out --output.")
    if args.plot and args.plot.exists():
        raise FileExistsError(f"{args.plot} exists. Choose another --plot.")

    from sgcm.checkpoints import GERMAN_CHECKPOINT
    from sgcm_cli.qud_asking import QudAsking
    from sgcm_cli.quizzes import is_for_quiz, run_quiz

    args.model = args.model or GERMAN_CHECKPOINT
    quieten_libraries()
    with warnings_as_notes():
        if is_for_quiz(args):
            run_quiz(args)
        else:
            QudAsking(args).run()
