"""Makes sheets of German questions for blind judging, and counts the verdicts.

    python -m benchmarks.german_audit make FOLDER mlqa.de.jsonl.gz [--against CHECKOUT]
    python -m benchmarks.german_audit count FOLDER [--output FILE]

Only the file's test part is used. Each system gets the same sentences with no answer, and the same answers. A judge is
given FOLDER, and never FOLDER-key.json, which is written beside it.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from sgcm.data import mlqa
from sgcm.german.parsing import sentence_around, split_sentences
from sgcm.processing.answers import find_answer

ROOT = Path(__file__).parent.parent
QUESTIONS, SENTENCES, ON_A_SHEET = 150, 250, 100
VERDICTS = {"questions": ("good", "grammar", "fit"), "sentences": ("statement", "other")}

# It runs in each system's own checkout, so it keeps to the public surface.
ASK = """
import json, sys, warnings
import sgcm
from transformers import pipeline

warnings.simplefilter("ignore")
ask = pipeline("question-generation", model=sgcm.checkpoint("pointer-generator-de"))

def results(row):
    try:
        return [{key: one.get(key) for key in ("question", "start", "end", "score", "in_place")} for one in ask(row)]
    except ValueError:
        return []

print(json.dumps(list(map(results, json.load(sys.stdin)))))
"""

INSTRUCTIONS = """# Judging German questions

Judge each item alone, as a careful native reader of German would. The items are in a random order. Read only the files
in this folder. For each `NAME.txt`, write `NAME.verdicts` beside it, with one line for each item: its number, a space,
and the verdict, such as `17 good`. Every item needs a verdict.

## questions-N.txt

An item has a text, with an answer marked ⟦like this⟧, and a question that was written for that answer.

- `good`: the question is well formed. It is a grammatical German question, and the marked words answer it in this text.
- `grammar`: it is not grammatical: a wrong word order, case or verb form; a missing, doubled or stray word; a loop.
- `fit`: it is grammatical, but has the wrong question word (such as "was" for a person), asks for something else than
  the marked words, or says what the text does not.

In deciding:

- The question need not be interesting, elegant or understandable without the text. Pronouns are fine.
- It may leave out details of the text, or reword it, if it stays true to it.
- The marks are often a little off. They may leave out a preposition or an article, hold only the heart of the phrase
  or one member of a list, or take in more than is needed, even a whole sentence. That is fine, if a person who is asked
  the question would find the answer in the marked words.
- A question word may stand inside a phrase ("Der Bau welcher Brücke begann 1902?"), if that is grammatical.
- A question may keep a statement's word order, as quizzes do ("Die Stadt liegt an welchem Fluss?"). That alone is no
  wrong word order. Judge its case, its verb and its question word like any other's.
- Ignore quotation marks, and mistakes that the text itself has.

## sentences-N.txt

An item is a piece of a text.

| Verdict | When |
|---|---|
| `statement` | It is a complete German declarative sentence, with a finite verb in a main clause. |
| `other` | It is a heading, a list entry, a reference, a fragment, a question, or not German. |
"""


def ask_in(checkout: Path, rows: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    environment = {**os.environ, "PYTHONPATH": str(checkout.resolve())}
    done = subprocess.run(
        [sys.executable, "-c", ASK],
        input=json.dumps(rows),
        stdout=subprocess.PIPE,
        text=True,
        cwd=checkout,
        env=environment,
        check=True,
    )
    return json.loads(done.stdout)


def _inputs(file: Path, part: str, draw: random.Random) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Sentences and answers, each from a context of its own. An answer that the text lacks stays in, and is refused."""
    rows = mlqa.read(file, part)
    draw.shuffle(rows)
    rows = list({context: (line, context, answer) for line, context, answer in rows}.values())
    sentences = [
        {"line": line, "context": context[slice(*draw.choice(split_sentences(context)))]}
        for line, context, _ in rows[:SENTENCES]
    ]
    answers = [{"line": line, "context": context, "answer": answer} for line, context, answer in rows[-QUESTIONS:]]
    return sentences, answers


def _item(row: dict[str, Any], result: dict[str, Any]) -> str:
    text = row["context"]
    start, end = find_answer(text, row["answer"])[0] if "answer" in row else (result["start"], result["end"])
    first, last = sentence_around(split_sentences(text), (start, end))
    marked = f"{text[first:start]}⟦{text[start:end]}⟧{text[end:last]}"
    return f"Text: {' '.join(marked.split())}\nQuestion: {result['question']}"


def _key_file(folder: Path) -> Path:
    return folder.resolve().with_name(f"{folder.resolve().name}-key.json")


def _write_sheets(folder: Path, name: str, items: list[str]) -> None:
    for start in range(0, len(items), ON_A_SHEET):
        lines = (f"{number}\n{item}\n" for number, item in enumerate(items[start : start + ON_A_SHEET], start + 1))
        (folder / f"{name}-{start // ON_A_SHEET + 1}.txt").write_text("\n".join(lines), encoding="utf-8")


def make(folder: Path, file: Path, against: Path | None, part: str) -> None:
    draw = random.Random(0)
    sentences, answers = _inputs(file, part, draw)
    folder.mkdir(parents=True)
    items, systems = defaultdict(list), {}
    for name, checkout in {"sgcm": ROOT, **({against.name: against} if against else {})}.items():
        found = ask_in(checkout, sentences + answers)
        free = [(row, result) for row, results in zip(sentences, found, strict=False) for result in results]
        given = [(row, results[0]) for row, results in zip(answers, found[len(sentences) :], strict=True) if results]
        for mode, chosen in {"no answer": draw.sample(free, min(QUESTIONS, len(free))), "given answer": given}.items():
            for row, result in chosen:  # what two systems share is judged once
                use = {"system": name, "mode": mode, "line": row["line"]}
                items[_item(row, result)].append(use | {key: result[key] for key in ("score", "in_place")})
        systems[name] = {"questions by sentence": [len(results) for results in found[: len(sentences)]]}
    order = draw.sample(list(items), len(items))
    _write_sheets(folder, "questions", order)
    _write_sheets(folder, "sentences", [" ".join(row["context"].split()) for row in sentences])
    (folder / "INSTRUCTIONS.md").write_text(INSTRUCTIONS, encoding="utf-8")
    key = {
        "answers": len(answers),
        "sentences": len(sentences),
        "systems": systems,
        "items": [items[item] for item in order],
    }
    _key_file(folder).write_text(json.dumps(key), encoding="utf-8")


def _verdicts(folder: Path, name: str, count: int) -> list[str]:
    lines = (
        line for path in folder.glob(f"{name}-*.verdicts") for line in path.read_text(encoding="utf-8").splitlines()
    )
    given = dict(line.split()[:2] for line in lines if line.strip())
    if missing := [number for number in range(1, count + 1) if given.get(str(number)) not in VERDICTS[name]]:
        raise SystemExit(f"These {name} lack one of the verdicts {', '.join(VERDICTS[name])}: {missing}")
    return [given[str(number)] for number in range(1, count + 1)]


def count(folder: Path) -> dict[str, Any]:
    key = json.loads(_key_file(folder).read_text(encoding="utf-8"))
    is_statement = [verdict == "statement" for verdict in _verdicts(folder, "sentences", key["sentences"])]
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for uses, verdict in zip(key["items"], _verdicts(folder, "questions", len(key["items"])), strict=True):
        for use in uses:
            tallies[use["system"], use["mode"]][verdict] += 1
            tallies[use["system"], "in place"][verdict] += bool(use.get("in_place"))

    def share(part: int, whole: int) -> str:
        return f"{part / max(whole, 1):.1%} ({part} of {whole})"

    figures = {}
    for name, system in key["systems"].items():
        free, given = tallies[name, "no answer"], tallies[name, "given answer"]
        asked = [own > 0 for own, counts in zip(system["questions by sentence"], is_statement, strict=True) if counts]
        figures[name] = {
            "no answer: statements with a question": share(sum(asked), len(asked)),
            "no answer: well-formed questions": share(free["good"], free.total()),
            "no answer: questions": sum(system["questions by sentence"]),
            "given answer: well-formed question": share(given["good"], key["answers"]),
            "given answer: well formed, and in place": share(tallies[name, "in place"]["good"], key["answers"]),
            "given answer: broken question": share(given.total() - given["good"], key["answers"]),
            "given answer: refused": share(key["answers"] - given.total(), key["answers"]),
        }
    return figures


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("action", choices=["make", "count"])
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("file", type=Path, nargs="?", help="MLQA's German questions, as gzipped JSON Lines")
    arguments.add_argument("--against", type=Path, help="a checkout of another version")
    arguments.add_argument("--part", choices=mlqa.PARTS, default="test")
    arguments.add_argument("--output", type=Path, help="also write the figures to this JSON file")
    args = arguments.parse_args()
    if args.action == "make" and args.file is None:
        arguments.error("make needs MLQA's file")
    if args.action == "make":
        make(args.folder, args.file, args.against, args.part)
        return
    print(text := json.dumps(count(args.folder), indent=2))
    if args.output:
        args.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
