"""The quiz's front door. Its models are loaded on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sgcm.asking.search import load_sgcm
from sgcm.checkpoints import QUIZ_JUDGE, QUIZ_WRITER, locate
from sgcm.configuration import JudgeConfig
from sgcm.downloads import LoadOnce
from sgcm.processing.inputs import SGCMProcessor
from sgcm.processing.question_types import attributes_of, known_attributes
from sgcm.processing.results import Evidence, Result
from sgcm.quiz.candidate import SUPPORTED, Candidate, mark
from sgcm.quiz.cases import case_at
from sgcm.quiz.chat_writer import CHAT_COMMIT, CHAT_MODEL, ChatWriter
from sgcm.quiz.checker import Checker
from sgcm.quiz.judge import Check, Judge
from sgcm.quiz.options import OptionFinder
from sgcm.quiz.outline import Outline
from sgcm.quiz.places import places_of
from sgcm.quiz.propose import ProposingWriter
from sgcm.quiz.rounds import QuizOrder, Rounds
from sgcm.quiz.topics import Embedder, lines_about
from sgcm.quiz.write import JointWriter, Writer
from sgcm.readers.document import Document
from sgcm.runtime.chat import ChatModel
from sgcm.runtime.engine_cache import keep_only_engine
from sgcm.runtime.products import choose_precision


@dataclass(frozen=True)
class Models:
    """Which models serve a call."""

    precision: str = "auto"
    writer: str | None = None  # default: the one that the checkpoint names, or the checkpoint itself
    checker: str | None = QUIZ_JUDGE  # a judge or an extractive question-answering model; None: no check
    quality: str = "standard"


DEFAULT_MODELS = Models()


class QuizMaker:
    """`hub` holds the options for downloads, such as `token` and `local_files_only`."""

    def __init__(self, model: Any, processor: SGCMProcessor, **hub: Any) -> None:
        self.model, self.processor, self.hub = model, processor, hub
        self._once = LoadOnce()
        self._outlines: dict[bool, Outline] = {}

    def require_writer(self, models: Models = DEFAULT_MODELS) -> None:
        """Raise now if nothing can write items and options."""
        self._writer(models)

    def make(self, document: Document, order: QuizOrder, models: Models = DEFAULT_MODELS) -> list[Result]:
        """Up to `order.count` items, in the text's order."""
        writer, outline = self._writer_of(order.question_types, models), self._outline(document, False)
        types = (name for given in order.question_types for name in attributes_of(given, writer.question_types))
        order = replace(order, question_types=list(dict.fromkeys(types)))
        lines = lines_about(outline, order.about, lambda: self._once(Embedder, self.model.device, **self.hub))
        if not lines:
            return []
        results = []
        for item in Rounds(outline, lines, writer, self._check(models) if models.checker else None, order).run():
            results.append(item.result(outline))
            if order.multiple_choice:
                results[-1]["distractors"] = item.distractors
        return results

    def check(
        self,
        document: Document,
        results: Sequence[Result],
        multiple_choice: bool = False,
        models: Models = DEFAULT_MODELS,
    ) -> None:
        """Mark results for a caller's own answers. Those that pass get three distractors or, failing that, none."""
        outline = self._outline(document, True)
        readings = [[Candidate.of_result(result, outline, piece) for piece in _grounds(result)] for result in results]
        best = self._best_supported(outline, readings, models)
        if multiple_choice:
            supported = [one for one in best if one.verdict and one.verdict.right >= SUPPORTED]
            OptionFinder(outline, self._writer(models), self._check(models)).complete(supported, supported)
        for result, one in zip(results, best, strict=True):
            mark(result, one.verdict)  # type: ignore[arg-type]
            if multiple_choice:
                result["distractors"] = one.distractors

    def locate(self, document: Document, question: str, answer: str, models: Models = DEFAULT_MODELS) -> Result:
        """A checked result for a pair that someone wrote, with the evidence that supports it best."""
        outline = self._outline(document, True)
        closest = places_of(question, answer, outline, range(len(outline)))
        [best] = self._best_supported(outline, [[Candidate(at, question, answer) for at in closest]], models)
        return best.result(outline)

    def suggest(
        self, document: Document, result: Result, models: Models = DEFAULT_MODELS, others: Sequence[Result] = ()
    ) -> list[str]:
        """Wrong options for an item, best first. The answers of `others` may serve."""
        outline = self._outline(document, True)
        candidate, *rivals = (Candidate.of_result(one, outline) for one in (result, *others))
        OptionFinder(outline, self._writer(models), self._check(models)).offer([candidate], rivals)
        return list(candidate.offered or ())

    def _outline(self, document: Document, everything: bool) -> Outline:
        """The last one is kept, as an editor asks about one document many times."""
        outline = self._outlines.get(everything)
        if outline is None or outline.document is not document:
            outline = self._outlines[everything] = Outline(document, everything)
        return outline

    def _best_supported(self, outline: Outline, readings: list[list[Candidate]], models: Models) -> list[Candidate]:
        """Of each pair's places, the first that supports it, or else the one that comes closest."""
        flat = [one for own in readings for one in own]
        cases = [case_at(outline, one.line, one.question, one.answer) for one in flat]
        for one, verdict in zip(flat, self._check(models)(cases), strict=True):
            one.verdict = verdict
        return [max(own, key=lambda one: min(one.verdict.right if one.verdict else 0, SUPPORTED)) for own in readings]

    def _writer_of(self, question_types: Sequence[str], models: Models) -> Writer:
        """The checkpoint itself steps in for a type that the writer it names does not know, such as `prediction`."""
        writer = self._writer(models)
        knows_all = all(known_attributes(name, writer.question_types) for name in question_types)
        is_able = self.model.config.proposal_prefix and not models.writer
        return self._writer(models, is_own=True) if is_able and not knows_all else writer

    def _writer(self, models: Models, is_own: bool = False) -> Writer:
        small = self._small_writer(models, is_own)
        if models.quality != "high":
            return small
        precision = choose_precision(models.precision, self.model.device)
        return ChatWriter(
            self._once(ChatModel, CHAT_MODEL, CHAT_COMMIT, self.model.device, precision, **self.hub), small
        )

    def _small_writer(self, models: Models, is_own: bool = False) -> Writer:
        name = None if is_own else models.writer or self.model.config.quiz_writer
        model, processor = self.model, self.processor
        if name:
            precision = choose_precision(models.precision, model.device)
            model, processor = self._once(_load_writer, str(name), model.device, precision, **self.hub)
        if model.config.writes_quizzes:
            return JointWriter(model, processor, models.precision)
        if model.config.proposal_prefix:
            is_english = models.checker == QUIZ_JUDGE  # another language needs another checker
            lender = partial(self._small_writer, replace(models, writer=QUIZ_WRITER)) if is_english else None
            return ProposingWriter(model, processor, models.precision, lender)
        raise ValueError(
            "This checkpoint was not trained to propose answers, which a quiz and multiple choice need. "
            f"Give an answer, pass writer={QUIZ_WRITER!r}, or train it with proposal_share."
        )

    def _check(self, models: Models) -> Check:
        precision = choose_precision(models.precision, self.model.device)
        return self._once(_load_check, str(models.checker), self.model.device, precision, **self.hub)


def _grounds(result: Result) -> list[Evidence]:
    """The best two pieces of evidence, and the one that holds the answer."""
    start = -1 if result["start"] is None else result["start"]
    return [piece for at, piece in enumerate(result["evidence"]) if at < 2 or piece["start"] <= start < piece["end"]]


def _load_writer(name: str, device: Any, precision: str, **hub: Any) -> tuple[Any, SGCMProcessor]:
    model, processor = load_sgcm(name, device, **hub)
    if model.config.writes_quizzes:  # which never needs transformers' own search
        keep_only_engine(model, precision)
    return model, processor


def _load_check(name: str, device: Any, precision: str, **hub: Any) -> Check:
    is_judge = JudgeConfig.get_config_dict(locate(name), **hub)[0].get("model_type") == JudgeConfig.model_type
    return (Judge if is_judge else Checker)(locate(name), device, precision, **hub)
