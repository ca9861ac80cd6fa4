"""How a quiz's time and memory grow with its text. Each size runs in a process of its own."""

from typing import Any

from benchmarks.common import fairytaleqa, own_process, parser, peak_gigabytes, report, timed
from sgcm.pipelines import load_pipeline
from sgcm.processing.question_types import CAUSE, FEELING, OUTCOME

WARM_UP = "Ola owns a goat. She keeps it in a shed because the nights are cold."


def measure(model: str, texts: list[str], count: int) -> dict[str, Any]:
    ask = load_pipeline(model)
    ask(WARM_UP, num_questions=1)
    runs = [timed(ask, text, num_questions=count) for text in texts]
    return {
        "questions": [len(results) for results, _ in runs],
        "causes, feelings and outcomes": [
            sum(one["question_type"] in (CAUSE, FEELING, OUTCOME) for one in results) for results, _ in runs
        ],
        "seconds": [round(seconds, 1) for _, seconds in runs],
        "peak gigabytes": round(peak_gigabytes(), 2),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--words", type=int, nargs="+", default=[1000, 10_000, 100_000])
    arguments.add_argument("--questions", type=int, default=10)
    arguments.add_argument("--texts", type=int, default=3, help="of each size")
    args = arguments.parse_args()
    sections = dict.fromkeys(
        row["context"] for split in ("test", "validation") for row in fairytaleqa(args.data_dir, split)
    )
    words = " \n\n".join(sections).split(" ")
    figures = {}
    for size in args.words:
        starts = (number * (len(words) - size) // args.texts for number in range(args.texts))
        texts = [" ".join(words[start : start + size]) for start in starts]
        with own_process() as process:
            figures[f"{len(texts[0].split())} words"] = process.submit(
                measure, args.model, texts, args.questions
            ).result()
    report(figures, args.output)


if __name__ == "__main__":
    main()
