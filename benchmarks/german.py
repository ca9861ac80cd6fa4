"""The German checkpoint's speed: decoding alone, and through the pipeline, where the parse counts too."""

import argparse
from pathlib import Path
from typing import Any

import sgcm
from benchmarks.common import peak_gigabytes, report, timed
from sgcm.checkpoints import GERMAN_CHECKPOINT
from sgcm.data.corpora import DataArguments, load_split
from sgcm.evaluation.asking import predict
from sgcm.german.annotation import mark_answers
from sgcm.german.marking import mark_anyhow
from sgcm.modeling_pointer.search import search
from sgcm.pipelines import load_pipeline


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("triples", help="a split that `sgcm corpus` wrote")
    arguments.add_argument("--model", default=sgcm.checkpoint(GERMAN_CHECKPOINT))
    arguments.add_argument("--bulk", type=int, default=10_000)
    arguments.add_argument("--single", type=int, default=200)
    arguments.add_argument("--output", type=Path, help="also write the figures to this JSON file")
    args = arguments.parse_args()
    rows = list(load_split(DataArguments(validation_file=args.triples), "validation") or ())[: args.bulk]
    ask: Any = load_pipeline(args.model)
    predict(ask, rows[:64])  # loads spaCy

    spans = [(row["context"], (row["answer_start"], row["answer_start"] + len(row["answer"]))) for row in rows]
    marked: list[Any]
    mark = mark_anyhow if ask.model.config.read_statements else mark_answers
    marked, parsing = timed(lambda: list(mark(spans)))
    processor = ask.asker.processor

    def decode(**options: Any) -> None:
        search(ask.model, processor, [processor.encode(one.tagged, one.answer) for one in marked], **options)

    text = " ".join(dict.fromkeys(row["context"] for row in rows))
    results, whole = timed(ask, text)
    single = sum(timed(predict, ask, [row])[1] for row in rows[: args.single])
    rates = {
        "greedy decoding, parsing aside": len(rows) / timed(decode)[1],
        "3 beams, parsing aside": len(rows) / timed(decode, num_beams=3)[1],
        "parsing and tagging alone": len(rows) / parsing,
        "pipeline, given answers": len(rows) / timed(predict, ask, rows)[1],
        "pipeline, one text with no answers": len(results) / whole,
        "pipeline, one input at a time": min(args.single, len(rows)) / single,
    }
    figures = {"questions": len(rows), "questions a second": {name: round(rate) for name, rate in rates.items()}}
    report({**figures, "peak gigabytes": round(peak_gigabytes(), 2)}, args.output)


if __name__ == "__main__":
    main()
