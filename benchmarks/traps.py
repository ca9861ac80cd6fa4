"""Makes items of short model-written texts that invite a false key, on a sheet for a judge to read."""

import argparse
from pathlib import Path

from benchmarks.quiz import ROOT, make_quizzes
from sgcm.data.quiz_texts import read_lines


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("sheet", type=Path)
    arguments.add_argument("--traps", type=Path, default=ROOT / "benchmarks/traps.jsonl")
    args = arguments.parse_args()
    traps = read_lines(args.traps)
    run = make_quizzes(ROOT, [trap["text"] for trap in traps], num_questions=2, multiple_choice=True)
    lines = []
    for number, (trap, quiz) in enumerate(zip(traps, run["quizzes"], strict=True), start=1):
        lines += [f"===== {number} ({trap['kind']})", trap["text"], f"TRAP: {trap['trap']}"]
        lines += [
            f"> {one['question']} KEY: {one['answer']} WRONG: {' | '.join(one['distractors'])}"
            for one in quiz["results"]
        ]
    args.sheet.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
