"""A check by a caller's own extractive question-answering model, as a text in another language needs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from sgcm.downloads import load_pinned
from sgcm.processing.words import content, is_negated, shared_share, words
from sgcm.quiz.cases import Case
from sgcm.quiz.judge import Verdict
from sgcm.runtime.int8 import multiply_in_int8
from sgcm.runtime.workers import map_batches

AGREEING = 0.5  # the overlap from which two wordings are one answer
SHORT_ANSWER = 3  # words with content
MOST_SUPPORT_OF_A_WRONG_OPTION = 0.01
GUESSES = 30
LONGEST_GUESS = 40  # tokens
WINDOW_TOKENS, WINDOW_OVERLAP = 512, 64
BATCH_SIZE = 4


class Guess(NamedTuple):
    text: str
    probability: float  # against all other spans, and the passage having no answer


def agree(reply: str, answer: str, question: str) -> bool:
    """Whether two answers say the same. Words that only repeat the question do not count."""
    asked = content(question)
    first, second = (content(text) - asked or content(text) or frozenset(words(text)) for text in (reply, answer))
    numbers = [{stem for stem in stems if stem[0].isdigit()} for stems in (first, second)]
    if is_negated(reply) != is_negated(answer) or (all(numbers) and numbers[0] != numbers[1]):
        return False
    if max(len(first), len(second)) <= SHORT_ANSWER and not (first <= second or second <= first):
        return False  # North Korea is not half of South Korea
    return shared_share(first, second) >= AGREEING


def support(guesses: Sequence[Guess], answer: str, question: str) -> float:
    """The probability that the checker gives to replies that agree with the answer."""
    return min(1.0, sum(guess.probability for guess in guesses if agree(guess.text, answer, question)))


class Checker:
    """An extractive question-answering model."""

    def __init__(self, name: str, device: torch.device, precision: str, **hub: Any) -> None:
        self.model, report = load_pinned(
            AutoModelForQuestionAnswering, name, None, dtype=torch.float32, output_loading_info=True, **hub
        )
        self.tokenizer = load_pinned(AutoTokenizer, name, None, **hub)
        if report["missing_keys"]:
            raise ValueError(f"The checker {name} was not trained to answer questions.")
        self.model.to(device)
        if precision == "int8":
            multiply_in_int8(self.model.base_model)

    def __call__(self, cases: Sequence[Case]) -> list[Verdict]:
        """It can tell only what is right, so it passes a pair and an option on every other count."""
        replies = self._guesses([(case.question, f"{case.excerpt} {case.elsewhere}") for case in cases])
        verdicts = []
        for case, guesses in zip(cases, replies, strict=True):
            right, *also_right = (support(guesses, text, case.question) for text in (case.answer, *case.options))
            doubts = [float(share > MOST_SUPPORT_OF_A_WRONG_OPTION) for share in also_right]
            verdicts.append(Verdict(right, 1.0, 1.0, [1 - doubt for doubt in doubts], doubts, 1.0))
        return verdicts

    def _guesses(self, pairs: Sequence[tuple[str, str]]) -> list[list[Guess]]:
        """For each question and passage, the likeliest replies, best first."""
        if not pairs:
            return []
        encoded = self.tokenizer(
            *map(list, zip(*pairs, strict=True)),
            truncation="only_second",
            max_length=WINDOW_TOKENS,
            stride=WINDOW_OVERLAP,
            return_overflowing_tokens=True,
        )
        windows, owners = encoded.encodings, encoded["overflow_to_sample_mapping"]
        order = sorted(range(len(windows)), key=lambda at: len(windows[at].ids))
        read = map_batches(self._spans, [windows[at] for at in order], BATCH_SIZE, self.model.device)
        found: list[list[Guess]] = [[] for _ in pairs]
        for at, spans in zip(order, read, strict=True):
            passage = pairs[owners[at]][1]
            own = [Guess(passage[start:end], probability) for start, end, probability in spans]
            found[owners[at]] = max(found[owners[at]], own, key=lambda guesses: sum(p for _, p in guesses))
        return found

    @torch.inference_mode()
    def _spans(self, windows: Sequence[Any]) -> list[list[tuple[int, int, float]]]:
        def padded(name: str) -> torch.Tensor:
            rows = [torch.tensor(getattr(window, name)) for window in windows]
            filling = self.tokenizer.pad_token_id if name == "ids" else 0
            return torch.nn.utils.rnn.pad_sequence(rows, True, filling).to(self.model.device)

        segments = (
            {"token_type_ids": padded("type_ids")} if "token_type_ids" in self.tokenizer.model_input_names else {}
        )
        output = self.model(input_ids=padded("ids"), attention_mask=padded("attention_mask"), **segments)
        found = []
        for window, starts, ends in zip(windows, output.start_logits, output.end_logits, strict=True):
            inside = [at for at, part in enumerate(window.sequence_ids) if part == 1]
            scores = starts[inside, None] + ends[None, inside]
            possible = torch.ones_like(scores, dtype=torch.bool).triu().tril(LONGEST_GUESS)
            no_answer = starts[:1] + ends[:1]
            probabilities = torch.cat([scores.masked_fill(~possible, -torch.inf).flatten(), no_answer]).softmax(0)[:-1]
            best, places = probabilities.topk(min(GUESSES, int(possible.sum())))
            offsets = [window.offsets[at] for at in inside]
            spans = (divmod(place, len(inside)) for place in places.tolist())
            found.append([(offsets[a][0], offsets[b][1], p) for (a, b), p in zip(spans, best.tolist(), strict=True)])
        return found
