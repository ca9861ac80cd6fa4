"""Runs `sgcm qud`: as `sgcm ask`, but it lists every question, under its sentence."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from sgcm.asking.pointer import PointerAsker
from sgcm.evaluation.attention_plot import plot_attention
from sgcm.pipelines import QuestionGenerationPipeline
from sgcm_cli.asking import Asking
from sgcm_cli.printing import labelled

LISTING_FORMATS = ("text", "jsonl", "csv")  # the others are for pupils


class QudAsking(Asking):
    @property
    def wants_quiz(self) -> bool:
        return self.args.format not in LISTING_FORMATS

    def _load(self) -> QuestionGenerationPipeline:
        ask = super()._load()
        if not isinstance(ask.asker, PointerAsker):
            raise ValueError(f"{self.args.model} is not a pointer-generator. For English, use `sgcm ask`.")
        self.options = self.options.updated(attention=bool(self.args.plot))
        return ask

    def _print(self, results: Iterator[Any], before_each: Callable[[], object]) -> None:
        if self.args.plot:
            if not (found := list(results)):
                raise ValueError(f"There is no question, so {self.args.plot} was not drawn.")
            plot_attention(found[0], self.args.plot)
            results = iter(found)
        if self.args.format != "text":
            super()._print(results, before_each)
            return
        for (source, row, sentence), own in groupby(
            results, lambda one: (one.get("source"), one.get("row"), one["evidence"][0])
        ):
            place = "" if source is None else f"{source}: " if row is None else f"{source}, row {row}: "
            lines = [labelled("  ", f"{result['question']} – {result['answer']}") for result in own]
            before_each()
            print(labelled("", place + sentence["text"]), *lines, "", sep="\n")
