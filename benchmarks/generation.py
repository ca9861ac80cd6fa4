"""Questions a second: the default pipeline, stock `generate`, and CTranslate2 int8 at its best settings."""

import itertools
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from benchmarks import engines
from benchmarks.common import fairytaleqa, own_process, parser, peak_gigabytes, report, spread, timed
from sgcm.evaluation.coco import coco_scores
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.windows import covering_windows

ANSWER_MARKER_TOKENS = 4  # with the word pieces that they may split
CT2_BATCH_SIZES = {8: (4, 8, 16, 32), 4: (4, 8, 16, 32), 1: (4, 16, 64)}
STOCK_BATCH_SIZE = 4
TRIAL_ROWS = 64
ROUNDS = 3  # of single inputs, taking turns, so that a noisy moment falls on all engines

COLD_SGCM = """
import sgcm, transformers
transformers.pipeline("question-generation", model={model!r})(context={context!r}, answer={answer!r})
"""
COLD_STOCK = """
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
tokenizer, model = AutoTokenizer.from_pretrained({model!r}), AutoModelForSeq2SeqLM.from_pretrained({model!r})
tokenizer.decode(model.generate(**tokenizer({answer!r}, {context!r}, return_tensors="pt"))[0])
"""


def passages(rows: engines.Rows, model: str) -> dict[str, engines.Rows]:
    """The rows as they are; the shortest fifth of them; and with text added until the input is nearly full."""
    processor, long = SGCMProcessor.from_pretrained(model), []
    for row in rows:
        text = " ".join(filter(None, [row["context"], row["text_after"], row["text_before"]]))
        passage = processor.read(text)
        room = processor.room(processor.header(row["answer"], row["question_type"])) - ANSWER_MARKER_TOKENS
        first, *rest = covering_windows(passage.sizes, room)
        if rest:
            long.append({**row, "context": text[: passage.sentences[first[-1]].end]})
    short = sorted(rows, key=lambda row: len(row["context"]))[: len(rows) // 5]
    return {"usual": rows, "short": short, "520-token": long}


class Contest:
    def __init__(self, model: str, folder: Path) -> None:
        self.model, self.folder = model, folder
        self.largest: dict[str, tuple[engines.Rows, list[str]]] = {}
        self.processes = {name: own_process() for name in ("sgcm", "sgcm generate", "stock", "ctranslate2")}

    def seconds(self, engine: tuple[Any, ...], calls: list[engines.Rows], beams: int, batch_size: int = 1) -> float:
        job = self.processes[engine[0]].submit(
            engines.measure, self.model, self.folder, engine, calls, beams, batch_size
        )
        questions, seconds = job.result()
        if len(calls[0]) > len(self.largest.get(engine[0], ((), ()))[0]):
            self.largest[engine[0]] = (calls[0], questions)
        return seconds

    def quality(self, name: str) -> dict[str, float]:
        """A check that an engine's speed is not bought with short or poor questions, on its largest call."""
        rows, questions = self.largest[name]
        scores = coco_scores(questions, [row["question"] for row in rows])
        return {
            "rouge_l": round(scores["rouge_l"], 2),
            "words": round(statistics.fmean(len(one.split()) for one in questions), 2),
        }

    def tune_ctranslate2(
        self, rows: engines.Rows, beams: int, sizes: Sequence[int]
    ) -> dict[str, tuple[tuple[Any, ...], int]]:
        """Its best batch size with all cores on one batch, and with one worker on each core."""
        cores = torch.get_num_threads()
        layouts = {"ctranslate2": ("ctranslate2", 1, cores), "ctranslate2 workers": ("ctranslate2", cores, 1)}
        return {
            name: (engine, min(sizes, key=lambda size: self.seconds(engine, [rows], beams, size)))
            for name, engine in layouts.items()
        }

    def bulk(self, rows: engines.Rows, beams: int, tuned: dict[str, Any], stock_rows: int) -> dict[str, float]:
        rates = {"sgcm": len(rows) / self.seconds(("sgcm",), [rows], beams)}
        for name, (engine, batch_size) in tuned.items():
            rates[name] = len(rows) / self.seconds(engine, [rows], beams, batch_size)
        rates["stock"] = stock_rows / self.seconds(("stock",), [spread(rows, stock_rows)], beams, STOCK_BATCH_SIZE)
        return rates

    def single(self, rows: engines.Rows, beams: int, stock_rows: int) -> dict[str, float]:
        rivals = {"sgcm": ("sgcm",), "ctranslate2": ("ctranslate2", 1, torch.get_num_threads())}
        seconds = dict.fromkeys(rivals, 0.0)
        for turn, name in itertools.product(range(ROUNDS), rivals):
            seconds[name] += self.seconds(rivals[name], [[row] for row in rows[turn::ROUNDS]], beams)
        rates = {name: len(rows) / total for name, total in seconds.items()}
        rates["stock"] = stock_rows / self.seconds(("stock",), [[row] for row in spread(rows, stock_rows)], beams)
        return rates

    def cold_start(self, row: dict[str, Any], count: int) -> dict[str, float]:
        """The median, from starting Python to the first question, with the files downloaded and the kernels cached."""
        (self.folder / "context.txt").write_text(row["context"], encoding="utf-8")
        ask = ["ask", str(self.folder / "context.txt"), "--answer", row["answer"], "--model", self.model]
        scripts = {
            "sgcm": ["-c", COLD_SGCM.format(model=self.model, **row)],
            "sgcm ask": ["-m", "sgcm_cli", *ask],
            "stock": ["-c", COLD_STOCK.format(model=str(self.folder / "bart"), **row)],
        }
        runs: dict[str, list[float]] = {name: [] for name in scripts}
        for _, name in itertools.product(range(count), scripts):
            runs[name].append(
                timed(subprocess.run, [sys.executable, *scripts[name]], check=True, capture_output=True)[1]
            )
        return {name: round(statistics.median(seconds), 2) for name, seconds in runs.items()}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", default="test")
    arguments.add_argument("--beams", type=int, nargs="+", default=[8, 4, 1], choices=list(CT2_BATCH_SIZES))
    arguments.add_argument("--passages", nargs="+", default=["usual", "short", "520-token"])
    arguments.add_argument("--bulk", type=int, default=1000, help="inputs at once, in the first case")
    arguments.add_argument("--other_bulk", type=int, default=1000, help="inputs at once, in the other cases")
    arguments.add_argument("--single", type=int, default=90, help="inputs one at a time, in the first case")
    arguments.add_argument("--other_single", type=int, default=90)
    arguments.add_argument("--stock", type=int, default=16, help="inputs for stock generate, which is slow")
    arguments.add_argument("--ct2_batch_sizes", type=int, nargs="+", help="to try, in place of the usual ones")
    arguments.add_argument("--cold_starts", type=int, default=3)
    args = arguments.parse_args()
    rows = passages(fairytaleqa(args.data_dir, args.split), args.model)
    with tempfile.TemporaryDirectory() as folder:
        own_process().submit(engines.convert, args.model, Path(folder)).result()
        contest = Contest(args.model, Path(folder))
        trial = spread(rows["usual"], TRIAL_ROWS)
        tuned = {
            beams: contest.tune_ctranslate2(trial, beams, args.ct2_batch_sizes or CT2_BATCH_SIZES[beams])
            for beams in args.beams
        }
        contest.seconds(("sgcm",), [trial], args.beams[0])  # so that both start with their memory and kernels ready
        median = sorted(rows["usual"], key=lambda row: len(row["context"]))[len(rows["usual"]) // 2]
        cold = contest.cold_start(median, args.cold_starts)
        cases: list[dict[str, Any]] = []
        for kind, beams in itertools.product(args.passages, args.beams):
            bulk, single = (args.other_bulk, args.other_single) if cases else (args.bulk, args.single)
            for mode, count, rates in [
                ("bulk", bulk, contest.bulk(spread(rows[kind], bulk), beams, tuned[beams], args.stock)),
                ("single", single, contest.single(spread(rows[kind], single), beams, args.stock)),
            ]:
                ratios = {f"ratio to {name}": rates["sgcm"] / rates[name] for name in rates if name != "sgcm"}
                rounded = {name: round(rate, 2) for name, rate in {**rates, **ratios}.items()}
                cases.append({"passages": kind, "beams": beams, "mode": mode, "inputs": count, **rounded})
                print(cases[-1], file=sys.stderr, flush=True)
        sample = spread(rows["usual"], args.other_bulk)
        interfaces = {
            name: round(len(sample) / contest.seconds((name,), [sample], args.beams[0]), 2)
            for name in ("sgcm", "sgcm generate")
        }
        quality = {name: contest.quality(name) for name in ("sgcm", "ctranslate2")}
        memory = {
            name: round(process.submit(peak_gigabytes).result(), 2) for name, process in contest.processes.items()
        }
        for process in contest.processes.values():
            process.shutdown()
    figures = {
        "cases": cases,
        "ctranslate2_batch_sizes": {
            beams: {name: size for name, (_, size) in best.items()} for beams, best in tuned.items()
        },
        "bulk_questions": quality,
        "pipeline_and_model": interfaces,
        "cold_start_seconds": cold,
        "peak_gigabytes": memory,
    }
    report(figures, args.output)


if __name__ == "__main__":
    main()
