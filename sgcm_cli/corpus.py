"""Turn German text into sentence, answer and question triples, to train a pointer-generator on."""

import argparse
from pathlib import Path

SHOWN_QUESTION_WORDS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        help="text files, each an article; folders of them; or CSV, TSV or JSONL tables with `text` and `article`",
    )
    parser.add_argument("--output", type=Path, required=True, help="a new folder for the splits")
    parser.add_argument("--text-column", default="text", metavar="NAME")
    parser.add_argument(
        "--held-out", type=int, default=15_000, help="triples for validation and for test (default: 15000, or a tenth)"
    )
    parser.add_argument("--max-sentences", type=int, metavar="N", help="use a sample of this size (default: all)")
    parser.add_argument(
        "--statements", action="store_true", help="also subordinate clauses, parts of phrases, and the less sure rules"
    )
    parser.add_argument("--processes", type=int, default=1, help="that parse (default: 1)")


def run(args: argparse.Namespace) -> None:
    from sgcm.german.corpus import REPORT_FILE, build_corpus

    report = build_corpus(
        args.files, args.output, args.held_out, args.text_column, args.processes, args.max_sentences, args.statements
    )
    print(f"{report['sentences_with_a_question']:,} of {report['sentences']:,} sentences gave a question.")
    for name, count in report["triples"].items():
        print(f"{name}: {count:,} triples from {report['articles'][name]:,} articles")
    shown = list(report["question_words"].items())[:SHOWN_QUESTION_WORDS]
    print(", ".join(f"{words} {count:,}" for words, count in shown) + f". All are in {args.output / REPORT_FILE}.")
