"""Asks for the 100 answers of given_answers.jsonl, on sheets for blind judging, and counts the verdicts.

    python -m benchmarks.given_answers make FOLDER onestopqa.json.gz [--model MODEL ...] [--against CHECKOUT]
    python -m benchmarks.given_answers count FOLDER

A judge writes NAME.verdicts beside each sheet, with a line such as `7 10` for each question. The first digit says
whether it is grammatical, and the second whether the answer answers it, by the passage.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.audit import read_verdicts
from benchmarks.quiz import ROOT, make_quizzes
from sgcm.checkpoints import DEFAULT_CHECKPOINT, locate
from sgcm.data.quiz_texts import read_lines
from sgcm.readers import read_json

ON_A_SHEET = 25  # answers


def make(folder: Path, onestopqa: Path, models: list[str], against: Path | None) -> None:
    rows, articles = read_lines(ROOT / "benchmarks/given_answers.jsonl"), read_json(onestopqa)["data"]
    for row in rows:
        if "onestopqa" in row:
            article, paragraph = row["onestopqa"]
            row["context"] = articles[article]["paragraphs"][paragraph]["Int"]["context"]
    inputs = [{"context": row["context"], "answer": row["answer"]} for row in rows]
    runs = {name: make_quizzes(ROOT, inputs, locate(name)) for name in models}
    if against:
        runs[against.name] = make_quizzes(against, inputs)
    folder.mkdir(parents=True)
    key, sheets = defaultdict(list), defaultdict(list)
    for at, row in enumerate(rows):
        sheet = f"answers-{at // ON_A_SHEET + 1}"
        asked = {name: run["quizzes"][at]["results"][0]["question"] for name, run in runs.items()}
        kinds = ["news" if "onestopqa" in row else "stories", "paraphrased" if row["paraphrased"] else "quoted"]
        questions = sorted(set(asked.values()))  # what two systems share is judged once
        random.Random(at).shuffle(questions)
        sheets[sheet].append(f"\nPassage: {row['context']}\nAnswer: {row['answer']}")
        for question in questions:
            key[sheet].append({"kinds": kinds, "systems": [name for name in asked if asked[name] == question]})
            sheets[sheet].append(f"{len(key[sheet])}. {question}")
    for sheet, lines in sheets.items():
        (folder / f"{sheet}.sheet").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def count(folder: Path) -> dict[str, Counter[str]]:
    """How many questions of each system pass both tests: of all, and of the 50 of each kind."""
    passed: dict[str, Counter[str]] = defaultdict(Counter)
    for sheet, items in read_json(folder / "key.json").items():
        for item, verdict in zip(items, read_verdicts(folder / f"{sheet}.verdicts"), strict=True):
            for system in item["systems"]:
                passed[system].update(dict.fromkeys(["all", *item["kinds"]], int(all(verdict))))
    return passed


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    actions = arguments.add_subparsers(dest="action", required=True)
    making = actions.add_parser("make")
    for action in (making, actions.add_parser("count")):
        action.add_argument("folder", type=Path)
    making.add_argument("onestopqa", type=Path, help="OneStopQA's JSON, which holds the news paragraphs")
    making.add_argument("--model", nargs="+", default=[DEFAULT_CHECKPOINT])
    making.add_argument("--against", type=Path, help="a checkout of another commit, whose questions are mixed in")
    args = arguments.parse_args()
    if args.action == "make":
        make(args.folder, args.onestopqa, args.model, args.against)
    else:
        print(json.dumps(count(args.folder), indent=2))


if __name__ == "__main__":
    main()
