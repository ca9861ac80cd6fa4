"""Makes quizzes for blind judging, and counts the verdicts. training/quiz/README.md has the standard.

    python -m benchmarks.audit make FOLDER FILE ... [--against CHECKOUT] [--high] [--open]
    python -m benchmarks.audit count FOLDER

`make` writes a sheet for each file: its text, and the items of all systems in a shuffled order. A judge writes
NAME.verdicts beside it, with a line such as `7 1101` for each item: a digit for each of the four tests.
"""

import argparse
import csv
import json
import random
from pathlib import Path
from typing import Any

from benchmarks.quiz import ROOT, figures_of, make_quizzes
from sgcm.readers import read_document

TESTS = ("right", "stands alone", "matters", "fair options")
WANTED = 10


def make(folder: Path, files: list[Path], against: Path | None, multiple_choice: bool, high: bool) -> None:
    checkouts = {"sgcm": ROOT, **({against.name: against} if against else {})}
    texts = [{"path": str(file)} for file in files]
    runs = {name: make_quizzes(path, texts, multiple_choice=multiple_choice) for name, path in checkouts.items()}
    if high:
        runs["sgcm, high"] = make_quizzes(ROOT, texts, multiple_choice=multiple_choice, quality="high")
    folder.mkdir(parents=True)
    key = {}
    for at, file in enumerate(files):
        items = [
            {"system": name, **{field: one.get(field, []) for field in ("question", "answer", "distractors")}}
            for name, run in runs.items()
            for one in run["quizzes"][at]["results"]
        ]
        random.Random(file.stem).shuffle(items)
        lines = [
            f"{number}. {one['question']}\n   Key: {one['answer']}\n   Wrong options: {' | '.join(one['distractors'])}"
            for number, one in enumerate(items, start=1)
        ]
        sheet = "\n".join([read_document(file), "\n===== ITEMS =====\n", *lines])
        (folder / f"{file.stem}.sheet").write_text(sheet + "\n", encoding="utf-8")
        key[file.stem] = items
    (folder / "key.json").write_text(json.dumps(key, indent=1), encoding="utf-8")
    print(json.dumps({name: figures_of(run) for name, run in runs.items()}))


def read_verdicts(path: Path) -> list[list[int]]:
    """Each item's digits, in the order of the items' numbers."""
    verdicts = dict(line.split()[:2] for line in path.read_text(encoding="utf-8").splitlines() if line.strip())
    return [list(map(int, verdicts[str(number + 1)])) for number in range(len(verdicts))]


def count(folder: Path) -> dict[str, Any]:
    """A missing item counts as one that failed."""
    key, rows = json.loads((folder / "key.json").read_text(encoding="utf-8")), []
    for name, items in key.items():
        for item, verdict in zip(items, read_verdicts(folder / f"{name}.verdicts"), strict=True):
            rows.append({"text": name, **item, **dict(zip(TESTS, verdict, strict=True))})
    with (folder / "audit.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        table.writeheader()
        table.writerows({**row, "distractors": " | ".join(row["distractors"])} for row in rows)
    figures = {}
    for system in sorted({row["system"] for row in rows}):
        own = [row for row in rows if row["system"] == system]
        full = [row for row in own if len(row["distractors"]) == 3]
        figures[system] = {
            "asked for": WANTED * len(key),
            "made": len(own),
            "with four options": len(full),
            **{test: sum(row[test] for row in own) for test in TESTS},
            "pass tests 1 to 3": sum(all(row[test] for test in TESTS[:3]) for row in own),
            "usable": sum(all(row[test] for test in TESTS) for row in full),
            "answer is longest": sum(len(row["answer"]) > max(map(len, row["distractors"])) for row in full),
        }
    return figures


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("action", choices=["make", "count"])
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("files", type=Path, nargs="*")
    arguments.add_argument("--against", type=Path, help="a checkout of another commit, whose items are mixed in")
    arguments.add_argument("--open", action="store_true", help="questions without options")
    arguments.add_argument("--high", action="store_true", help="mix in the items of quality='high'")
    args = arguments.parse_intermixed_args()
    if args.action == "make":
        make(args.folder, args.files, args.against, not args.open, args.high)
    else:
        print(json.dumps(count(args.folder), indent=2))


if __name__ == "__main__":
    main()
