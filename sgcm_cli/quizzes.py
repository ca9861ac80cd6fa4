"""Runs `sgcm ask` where it needs a `Quiz`: for kinds of item, and to read or write a quiz file."""

import argparse
from pathlib import Path
from typing import Any

from tqdm import tqdm

from sgcm.asking.options import DEFAULT_QUESTIONS
from sgcm.pipelines import bulk, load_pipeline
from sgcm.quiz.kinds import Kind, check_kinds, obstacle
from sgcm.quiz.layout import questions
from sgcm.quiz.quiz import Quiz
from sgcm_cli.asking import PASSED_ON
from sgcm_cli.delivery import note_doubts, print_results, setup_for, write_results
from sgcm_cli.exports import QUIZ_SUFFIX
from sgcm_cli.german import model_for, quiz_options
from sgcm_cli.printing import note
from sgcm_cli.sources import Source

_FOR_NEW_ITEMS = ("kind", "multiple_choice", "question_type", "about", "seed")


def is_for_quiz(args: argparse.Namespace) -> bool:
    return _is_saved(args) or args.format == "quiz" or args.kind or args.more is not None


def _is_saved(args: argparse.Namespace) -> bool:
    return Path(args.file).suffix.lower() == QUIZ_SUFFIX


def run_quiz(args: argparse.Namespace) -> None:
    kinds = check_kinds([*(args.kind or ()), *["choice"] * bool(args.multiple_choice)] or "open")
    if args.check is False and kinds != ["open"]:
        raise ValueError("Only open questions can do without the check.")
    if bulk.is_launched_in_parallel():
        raise ValueError("One quiz is made by one process.")
    if args.answer and args.num_questions is not None:
        raise ValueError("With --kind or a quiz file, each --answer gets one question. Leave out -n.")
    quiz, count = _saved(args) if _is_saved(args) else _new(args)
    if args.answer or count is not None:
        ask = load_pipeline(model_for(quiz.document, args.model), args.device)
        flags = {name: getattr(args, name) for name in (*PASSED_ON, "batch_size")}
        options = {name: value for name, value in flags.items() if value is not None}
        for name in ("num_questions", "multiple_choice"):
            options.pop(name, None)
        for answer in args.answer or ():
            _add(quiz, ask, answer, kinds, options)
        if count is not None:
            _extend(quiz, ask, count, kinds, options | quiz_options(ask))

    note_doubts(quiz.items)
    if fallen := [str(one.number) for one in questions(quiz.items) if one.kind != one.item["kind"]]:
        note(f"For lack of options or of others to match, these are open questions: number {', '.join(fallen)}.")
    setup = setup_for(args, quiz.document, quiz.title if _is_saved(args) else None)
    if args.output:
        args.output.parent.mkdir(parents=True, exist_ok=True)
        write_results(lambda: quiz.items, len(quiz.items), args, setup, args.output.parent)
    else:
        print_results(quiz.items, args.format, setup)


def _saved(args: argparse.Namespace) -> tuple[Quiz, int | None]:
    """The quiz, and how many items to add."""
    if args.pages is not None or args.section is not None:
        raise ValueError("--pages and --section are for a document. In a quiz file's text, use --about.")
    is_adding = args.more is not None or args.answer
    if args.num_questions is not None or (
        not is_adding and any(vars(args)[name] is not None for name in _FOR_NEW_ITEMS)
    ):
        raise ValueError(f"{args.file} has its questions already. To add some, pass --more and their number.")
    return Quiz.load(args.file), args.more


def _new(args: argparse.Namespace) -> tuple[Quiz, int | None]:
    if args.more is not None:
        raise ValueError(f"--more is for a {QUIZ_SUFFIX} file. For a new quiz, use -n.")
    if (document := Source(args).document) is None:
        raise ValueError("--kind and quiz files are for one document, not for a folder or a table.")
    count = DEFAULT_QUESTIONS if args.num_questions is None else args.num_questions
    return Quiz.of(document), None if args.answer else count


def _add(quiz: Quiz, ask: Any, answer: str, kinds: list[Kind], options: dict[str, Any]) -> None:
    """In the first of the kinds that suits it."""
    item = quiz.add(ask, answer, multiple_choice="choice" in kinds, **options)
    if suited := [kind for kind in kinds if not obstacle(item, kind, quiz.document)]:
        quiz.edit(item["item_id"], kind=suited[0])
    else:
        note(f"“{answer}” stays an open question. {obstacle(item, kinds[0], quiz.document)}")


def _extend(quiz: Quiz, ask: Any, count: int, kinds: list[Kind], options: dict[str, Any]) -> None:
    with tqdm(total=count, unit=" questions", delay=2, leave=False, disable=None) as bar:
        added = quiz.extend(ask, count, kinds, lambda found: bar.update(found - bar.n), **options)
    if len(added) < count:
        note(f"Found {len(added)} of the {count} questions asked for.")
    if added and count >= len(kinds) and (lacking := set(kinds) - {item["kind"] for item in added}):
        note(f"Too few questions suit this kind: {', '.join(sorted(lacking))}.")
