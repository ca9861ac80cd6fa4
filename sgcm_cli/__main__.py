"""The argument parser."""

import argparse
import io
import sys
from collections.abc import Sequence

from sgcm_cli import ask, corpus, demo, evaluate, publish, qud
from sgcm_cli.errors import plain_errors


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a locale's code page lacks most characters
        sys.stdout.reconfigure(encoding=sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace")
    parser = argparse.ArgumentParser(prog="sgcm", description="Generate questions from a text, with their evidence.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (ask, qud, demo, corpus, evaluate, publish):
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    args = parser.parse_args(argv)
    with plain_errors():
        args.run(args)


if __name__ == "__main__":
    main()
