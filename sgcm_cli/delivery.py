"""Finished results to the terminal or to files, in the format that the flags name."""

import argparse
import sys
from collections.abc import Callable, Iterable
from itertools import chain, tee
from pathlib import Path

from sgcm.files import as_bytes, draft_in, write_whole
from sgcm.processing.results import Result
from sgcm.quiz.quiz import title_of
from sgcm.readers import Document
from sgcm.readers.text import STANDARD_INPUT
from sgcm_cli.exports import FORMATS, Setup
from sgcm_cli.output_files import check_output
from sgcm_cli.printing import note, print_highlighted


def setup_for(args: argparse.Namespace, document: Document | None, title: str | None = None) -> Setup:
    named = None if args.file == STANDARD_INPUT else Path(args.file).stem
    title = args.title or title or (document and title_of(document)) or named or Setup.title
    return Setup(title, document, args.versions, args.paper)


def note_doubts(results: Iterable[Result]) -> None:
    for result in results:
        if result.get("supported") is False:
            pair = f"“{result['answer']}” as the answer to “{result['question']}”"
            note(f"The text does not seem to support {pair}. It is marked in the output.")


def print_results(
    results: Iterable[Result], name: str, setup: Setup, before_each: Callable[[], object] = lambda: None
) -> None:
    """A key follows its worksheet, after a rule."""
    write, *keys = FORMATS[name].files(Path("quiz")).values()
    first, *again = tee(results, 1 + len(keys))
    pieces = chain(write(first, setup), *(chain(["\n---\n\n"], key(again[0], setup)) for key in keys))
    for piece in pieces:
        before_each()
        if name == "text":
            print_highlighted(str(piece))
        else:
            sys.stdout.buffer.write(as_bytes(piece))
        sys.stdout.flush()


def write_results(
    results: Callable[[], Iterable[Result]], count: int, args: argparse.Namespace, setup: Setup, folder: Path
) -> None:
    """A worksheet and its key appear together, or neither does. `folder` holds them until then."""
    if not count:
        raise ValueError(f"There are no questions, so {args.output} was not written.")
    files = FORMATS[args.format].files(args.output)
    drafts = {path: draft_in(folder) for path in files}
    try:
        for path, export in files.items():
            write_whole(drafts[path], export(results(), setup))
        check_output(args.output, args.format, args.overwrite)  # a file may have appeared meanwhile
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    print(f"Wrote {count:,} question{'s' * (count != 1)} to {' and '.join(map(str, files))}.", file=sys.stderr)
