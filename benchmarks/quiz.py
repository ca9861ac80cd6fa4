"""A quiz's time and memory as its text grows, and beside another checkout's. Each case has a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.common import parser, report
from sgcm.readers import read_document

ROOT = Path(__file__).parents[1]


def make_quizzes(checkout: Path, texts: list[Any], model: str | None = None, **options: Any) -> dict[str, Any]:
    done = subprocess.run(
        [sys.executable, "-P", ROOT / "benchmarks/quiz_process.py"],
        input=json.dumps({"texts": texts, "model": model, "options": options}),
        env={**os.environ, "PYTHONPATH": str(checkout.resolve())},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def figures_of(run: dict[str, Any]) -> dict[str, Any]:
    return {
        "questions": [len(quiz["results"]) for quiz in run["quizzes"]],
        **{name: [quiz[name] for quiz in run["quizzes"]] for name in ("seconds", "processor seconds")},
        "peak gigabytes": run["peak gigabytes"],
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("book", type=Path, help="a long document; the texts are stretches of it")
    arguments.add_argument("--words", type=int, nargs="+", default=[2000, 10_000, 100_000])
    arguments.add_argument("--texts", type=int, default=3, help="of each size")
    arguments.add_argument("--against", type=Path, help="a checkout of another commit, timed on the first size")
    args = arguments.parse_args()
    words, figures = read_document(args.book).split(" "), {}
    for size in args.words:
        starts = (number * (len(words) - size) // args.texts for number in range(args.texts))
        texts = [" ".join(words[start : start + size]) for start in starts]
        figures[f"{size} words"] = own = figures_of(make_quizzes(ROOT, texts, multiple_choice=True))
        if args.against and size == args.words[0]:
            own["other checkout"] = other = figures_of(make_quizzes(args.against, texts, multiple_choice=True))
            own["ratio of processor time"] = round(sum(own["processor seconds"]) / sum(other["processor seconds"]), 2)
    report(figures, args.output)


if __name__ == "__main__":
    main()
