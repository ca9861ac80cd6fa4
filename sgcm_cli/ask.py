"""Make a quiz of a document, or write the questions that given answers answer."""

import argparse
from pathlib import Path

from sgcm_cli.errors import quieten_libraries
from sgcm_cli.exports import FORMATS, PAPER_MILLIMETRES, QUIZ_SUFFIX, Setup
from sgcm_cli.flags import add_batch_size, add_device, add_part
from sgcm_cli.output_files import check_output
from sgcm_cli.printing import warnings_as_notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--num-questions", "-n", type=int, help="default: 10 for a quiz, and 1 for each answer")
    parser.add_argument(
        "--question-type", "--type", action="append", help='such as feeling or "causal relationship"; repeat for a quiz'
    )
    parser.add_argument("--multiple-choice", action="store_true", default=None, help="give each question four options")
    parser.add_argument(
        "--kind", action="append", choices=["open", "choice", "blank", "matching"], help="repeat for a mix"
    )
    parser.add_argument("--more", type=int, metavar="N", help=f"add this many questions to a {QUIZ_SUFFIX} file's")
    parser.add_argument(
        "--quality", choices=["standard", "high"], help="high: a 6 GB chat model reads the text too; takes minutes"
    )
    parser.add_argument("--about", action="append", metavar="TOPIC", help="keep the quiz to a topic or a quotation")
    parser.add_argument("--min-score", type=float, metavar="0-1", help="for German: the lowest score to keep")
    parser.add_argument("--seed", type=int, help="draw a different quiz")
    parser.add_argument("--check", action=argparse.BooleanOptionalAction, help="judge each pair (default: in a quiz)")

    add_output_and_answers(parser, "words of the text or a paraphrase")

    model = parser.add_argument_group("model")
    model.add_argument("--model", help="a Hub id or a folder (default: the shipped one, English or German)")
    model.add_argument("--checker", help="another judge, or an extractive question-answering model")
    model.add_argument("--writer", help="another checkpoint to write the quiz with")
    model.add_argument("--num-beams", type=int, help="default: the checkpoint's")
    model.add_argument("--consensus", action="store_true", help="draw many questions and keep the most agreed; slower")
    model.add_argument("--voters", nargs="+", metavar="CHECKPOINT", help="more checkpoints for the consensus")
    model.add_argument("--precision", choices=["auto", "fp32", "bf16", "int8"], default="auto")
    add_device(model)
    add_batch_size(model)


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        help="a document (text, PDF, Word, PowerPoint, HTML, EPUB, Markdown, subtitles and more); a folder of them; "
        "an Excel, CSV, TSV or JSONL table; - for standard input",
    )
    add_part(parser)


def add_output_and_answers(parser: argparse.ArgumentParser, answer: str) -> None:
    output = parser.add_argument_group("output")
    output.add_argument("--format", choices=FORMATS, help="default: by the suffix of --output, or else text")
    output.add_argument(
        "--output", "-o", type=Path, help="a new file; if the job is cut short, the same command resumes"
    )
    output.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    output.add_argument("--title", help="default: the document's opening heading, or its name")
    output.add_argument(
        "--versions", type=int, default=1, metavar="N", help="of a worksheet, shuffled, with their keys"
    )
    output.add_argument("--paper", choices=PAPER_MILLIMETRES, default="a4")

    answers = parser.add_argument_group("your own answers")
    answers.add_argument("--answer", action="append", help=f"{answer}; repeat for more")
    answers.add_argument("--answer-start", type=int, help="which occurrence is meant, in characters from 0")
    answers.add_argument("--context-column", metavar="NAME", help="in a table (default: context)")
    answers.add_argument("--answer-column", metavar="NAME", help="in a table (default: answer)")


def settle_output(args: argparse.Namespace) -> None:
    """Choose the format, and refuse an output that cannot be written."""
    args.format = args.format or _format_of(args.output)
    Setup(versions=args.versions)
    if args.versions > 1 and not FORMATS[args.format].key_writer:
        raise ValueError("--versions is for a worksheet: PDF, Word or Markdown.")
    if FORMATS[args.format].is_binary and not args.output:
        raise ValueError(f"The format {args.format} needs --output.")
    if args.output:
        if Path(args.file).resolve() in map(Path.resolve, FORMATS[args.format].files(args.output)):
            raise ValueError(f"{args.file} is the input. Choose another --output.")
        check_output(args.output, args.format, args.overwrite)


def run(args: argparse.Namespace) -> None:
    settle_output(args)

    from sgcm_cli.asking import Asking
    from sgcm_cli.quizzes import is_for_quiz, run_quiz

    quieten_libraries()
    with warnings_as_notes():
        if is_for_quiz(args):
            run_quiz(args)
        else:
            Asking(args).run()


def _format_of(output: Path | None) -> str:
    suffixes = {name: own.suffix for name, own in FORMATS.items()}
    for name, suffix in suffixes.items():
        if output is None or output.suffix.lower() == suffix:
            return name
    raise ValueError(
        f"The name {output} does not show a format. End it in {', '.join(suffixes.values())}, or pass --format."
    )
