"""German questions, by a pointer-generator."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from sgcm.asking.asker import Outcome
from sgcm.asking.options import MAX_BEAMS, Options
from sgcm.german.annotation import Marked, mark_answers, mark_phrases
from sgcm.german.parsing import join_words
from sgcm.modeling_pointer import PointerGeneratorForQG
from sgcm.modeling_pointer.search import Written, search
from sgcm.processing.answers import find_answer
from sgcm.processing.pointer_inputs import Encoded, PointerProcessor
from sgcm.processing.requests import Request
from sgcm.processing.results import Result
from sgcm.processing.sentences import Span

SEARCHED_AT_ONCE = 4096
SGCM_OPTIONS = ("checker", "writer", "quality", "multiple_choice", "seed")
STATEMENT_OPTIONS = ("check", "avoid", "standalone", "min_score")

Asking = tuple[int, Marked, Span]  # the request's index, a sentence, and the answer's place in the text


class PointerAsker:
    def __init__(self, model: PointerGeneratorForQG, tokenizer: Any) -> None:
        self.model, self.processor = model, PointerProcessor(tokenizer, model.config)

    def check_options(self, options: Options, has_answer: bool) -> None:
        if options.draws:
            raise ValueError("Consensus needs an SGCM checkpoint.")
        if asked := [name for name in SGCM_OPTIONS if getattr(options, name) != getattr(Options, name)]:
            raise ValueError(f"`{asked[0]}` needs an SGCM checkpoint, and so an English text.")
        asked = [name for name in STATEMENT_OPTIONS if getattr(options, name)]
        if asked and not self.model.config.read_statements:
            raise ValueError(f"`{asked[0]}` needs an SGCM checkpoint, or a pointer-generator that reads statements.")

    def promised(self, request: Request, options: Options) -> int:
        """Unless told how many, it asks about as many phrases as the text has."""
        return options.num_questions or 0

    def ask(self, requests: Sequence[Request], options: Options) -> list[Outcome]:
        outcomes: list[Any] = [self._fault(request) or [] for request in requests]
        wanted = options.num_questions
        for askings, count in ((self._given(requests, outcomes), wanted or 1), (self._all(requests, outcomes), 1)):
            while chunk := list(islice(askings, SEARCHED_AT_ONCE)):
                sources = [self.processor.encode(marked.tagged, marked.answer) for _, marked, _ in chunk]
                found = self._search(sources, count, options)
                for (at, marked, span), source, questions in zip(chunk, sources, found, strict=True):
                    results = (self._result(requests[at], marked, span, source, one) for one in questions)
                    outcomes[at] += list({one["question"]: one for one in results if one["question"]}.values())[:count]
        return [
            _likeliest(outcome, wanted) if wanted and isinstance(outcome, list) and not request.answer else outcome
            for request, outcome in zip(requests, outcomes, strict=True)
        ]

    def _fault(self, request: Request) -> ValueError | None:
        if request.salient:
            return ValueError("This model reads only the answer's sentence, so `salient` cannot steer it.")
        if request.question_types:
            return ValueError("This model has no question types: the answer decides the question word.")
        if request.about and not self.model.config.read_statements:
            return ValueError(
                "This model reads each sentence alone. In place of `about`, pass that passage as the text."
            )
        if unknown := [words for words in request.about if not find_answer(request.context, words)]:
            return ValueError(f"For this model, `about` must be words of the text, and {unknown[0]!r} is not in it.")
        if request.answer and not request.occurrences:
            return ValueError(
                f"The answer {request.answer!r} is not in the context. This model needs words of the text."
            )
        return None

    def _given(self, requests: Sequence[Request], outcomes: list[Any]) -> Iterator[Asking]:
        indices = [at for at, request in enumerate(requests) if request.answer and isinstance(outcomes[at], list)]
        answers = [(requests[at].context, requests[at].occurrences[0]) for at in indices]
        for at, (_, span), marked in zip(indices, answers, mark_answers(answers), strict=True):
            if isinstance(marked, ValueError):
                outcomes[at] = marked
            else:
                yield at, marked, span

    def _all(self, requests: Sequence[Request], outcomes: list[Any]) -> Iterator[Asking]:
        indices = [at for at, request in enumerate(requests) if not request.answer and isinstance(outcomes[at], list)]
        for at, marked, span in mark_phrases([requests[at].context for at in indices]):
            document = requests[indices[at]].document
            if document is None or document.is_prose_at(span[0]):
                yield indices[at], marked, span

    def _search(self, sources: list[Encoded], count: int, options: Options) -> list[list[Written]]:
        given, defaults = options.for_search, self.model.generation_config
        beams = given.get("num_beams", defaults.num_beams) or 1
        if beams > 1 or not given.get("do_sample", defaults.do_sample):
            beams = min(max(beams, count), MAX_BEAMS)
        given.update(num_beams=beams, num_return_sequences=count, attention=options.attention)
        return search(self.model, self.processor, sources, **given)

    def _result(self, request: Request, marked: Marked, span: Span, source: Encoded, written: Written) -> Result:
        words, sentence = written.words, request.context[slice(*marked.span)]
        if self.model.config.replace_unknown:
            words = self.processor.fill_unknown(words, source, marked.answer)
        result: Result = {
            "question": join_words(words, marked.words, sentence),
            "answer": request.answer or request.context[slice(*span)],
            "question_type": None,
            "score": written.score,
            "start": span[0],
            "end": span[1],
            "evidence": [{"text": sentence, "start": marked.span[0], "end": marked.span[1], "score": 1.0}],
            "tokens": [
                {"text": word, "decision": decision if word == decoded else "Copy"}
                for word, decoded, decision in zip(words, written.words, written.decisions, strict=True)
            ],
        }
        if written.attention is not None:
            result["attention"] = {"words": source.words, "scores": written.attention}
        return result


def _likeliest(results: list[Result], count: int) -> list[Result]:
    """In the text's order."""
    return [results[at] for at in sorted(sorted(range(len(results)), key=lambda at: -results[at]["score"])[:count])]
