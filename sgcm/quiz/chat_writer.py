"""The writer for `quality="high"`: a chat model reads the text, drafts pairs, and tells which pairs matter."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from sgcm.processing.question_types import CAUSE, FACTUAL, FEELING, OUTCOME, type_of_question
from sgcm.processing.windows import covering_windows, evenly
from sgcm.quiz.candidate import Candidate
from sgcm.quiz.outline import Outline
from sgcm.quiz.places import places_of
from sgcm.quiz.write import Sift, Wish, Writer
from sgcm.runtime.chat import ChatModel, Prompt, Reading

CHAT_MODEL, CHAT_COMMIT = "HuggingFaceTB/SmolLM3-3B", "fcdab600285a1a9288ed2b08a38e2499bb9cca79"
READ_TOGETHER = 16_000  # characters
PARTS_FOR_A_QUESTION, PAIRS_IN_A_PART, SMALLEST_PART = 0.8, 4, 4  # the last in sentences
PAIR_TOKENS, OPTION_TOKENS = 36, 56
LONGEST_QUESTION, LONGEST_ANSWER = 28, 14  # words

BRIEF = """I will show you a text, and then ask you to help with a quiz on it.

A quiz question asks one thing, names who or what it is about, and can be understood without the text at hand. Its \
answer is a few words that the text states, and no other answer is right. Examples from other texts:

Question: What is the change of liquid water into vapour called?
Answer: evaporation
Question: Why does the miller sell his horse?
Answer: he owes the king money
Question: How soon must staff report a lost laptop?
Answer: within one day
Question: What is the purpose of a fuse?
Answer: to protect a circuit from too much current

The text:
"""
PAIRS = (  # given only a part's number, the model asks about any part
    "\n\nHere is one part of the text again:\n{part}\n\nWrite {count} short quiz questions on the most important ideas "
    "or events in this part, which a summary would keep. Leave out examples and asides. Keep close to its words. Each "
    "answer has at most eight words."
)
PROMINENCE = "\n\nQuestion: {question}\nAnswer: {answer}\nIs this a main point of the text or a minor detail?"
OPTIONS_BRIEF = """Write four wrong options for a multiple-choice question. Each is of the same kind, form and length \
as the answer. Each could tempt a pupil, but is clearly wrong, and no two mean the same.

Question: What is the change of liquid water into vapour called?
Answer: evaporation
Wrong options: condensation | precipitation | transpiration | sublimation

Question: Why does the miller sell his horse?
Answer: he owes the king money
Wrong options: it is too old to work | his wife wants a cow | he is leaving the village | it has bitten his son

Question: What is the purpose of a fuse?
Answer: to protect a circuit from too much current
Wrong options: to store charge for later use | to raise the voltage of a supply | to turn current into movement | \
to measure the power that a circuit uses

"""


class ChatWriter:
    """The `small` writer does the rest, and offers its own options after the chat model's."""

    def __init__(self, chat: ChatModel, small: Writer) -> None:
        self.chat, self.small, self.question_types = chat, small, small.question_types
        self._examples: Reading | None = None

    def salience(self, outline: Outline, lines: Sequence[int]) -> dict[int, float]:
        return self.small.salience(outline, lines)

    def write(self, outline: Outline, wishes: Sequence[Wish]) -> list[Candidate]:
        return self.small.write(outline, wishes)

    def options(self, outline: Outline, candidates: Sequence[Candidate]) -> list[list[str]]:
        if not candidates:
            return []
        self._examples = self._examples or self.chat.read(OPTIONS_BRIEF)
        prompts = [Prompt(f"Question: {one.question}\nAnswer: {one.answer}", "Wrong options:") for one in candidates]
        replies = self._examples.reply(prompts, 1, OPTION_TOKENS)
        return [
            [*(option for line in reply for option in map(_tidy, line.text.split("|")) if option), *more]
            for reply, more in zip(replies, self.small.options(outline, candidates), strict=True)
        ]

    def review(
        self, outline: Outline, lines: Sequence[int], count: int, sift: Sift, others: Sequence[Candidate]
    ) -> list[Candidate]:
        drafts = []
        for window in covering_windows([len(outline.lines[at].text) for at in lines], READ_TOGETHER):
            own = lines[window.start : window.stop]
            wanted = math.ceil(min(PARTS_FOR_A_QUESTION * count * len(own) / len(lines), len(own) / SMALLEST_PART))
            reading = self.chat.read(BRIEF + _shown(outline, own))
            parts = [_shown(outline, part) for part in evenly(own, wanted)] if wanted else []
            new = [one for pair in _pairs(reading, parts) for one in _placed(pair, outline, own, sift)]
            _weigh(reading, [*new, *(one for one in others if one.line in own)])
            drafts += new
        return drafts


def _shown(outline: Outline, lines: Sequence[int]) -> str:
    """Each paragraph, with its heading and its list's lead-in where they change."""
    shown, heading, lead_in = [], "", None
    for block, group in groupby(lines, lambda at: outline.lines[at].block):
        own = list(group)
        if heading != (heading := outline.heading(own[0])):
            shown.append(f"# {heading}")
        if lead_in != (lead_in := block.lead_in) and lead_in:
            shown.append(outline.document.wording(*lead_in))
        shown.append("- " * (block.kind == "list item") + outline.joined(own))
    return "\n".join(shown)


def _pairs(reading: Reading, parts: Sequence[str]) -> list[Candidate]:
    prompts = [Prompt(PAIRS.format(count=PAIRS_IN_A_PART, part=part), "Question:") for part in parts]
    pairs = {}
    for reply in reading.reply(prompts, 2 * PAIRS_IN_A_PART, PAIRS_IN_A_PART * PAIR_TOKENS):
        for asked, answered in pairwise(reply):
            question, answer = asked.text.removeprefix("Question:").strip(), _tidy(answered.text.partition(":")[2])
            is_short = len(question.split()) <= LONGEST_QUESTION and len(answer.split()) <= LONGEST_ANSWER
            if question.endswith("?") and answered.text.startswith("Answer:") and is_short:
                kind = type_of_question(question, (FACTUAL, CAUSE, FEELING, OUTCOME))
                score = math.sqrt(asked.score * answered.score)
                pairs[question] = Candidate(0, question, answer, kind, score, is_draft=True)
    return list(pairs.values())


def _placed(pair: Candidate, outline: Outline, lines: Sequence[int], sift: Sift) -> list[Candidate]:
    """At the first of its places that supports it, or nowhere."""
    return sift([replace(pair, line=at) for at in places_of(pair.question, pair.answer, outline, lines)])[:1]


def _weigh(reading: Reading, pairs: Sequence[Candidate]) -> None:
    prompts = [Prompt(PROMINENCE.format(question=one.question, answer=one.answer), "It is a") for one in pairs]
    for one, prominence in zip(pairs, reading.log_odds(prompts, " main", " minor"), strict=True):
        one.prominence = prominence


def _tidy(answer: str) -> str:
    """Without Markdown's bold, an opening "because", or a full stop that ends no abbreviation such as "U.S."."""
    plain = re.sub(r"(?<!\w)\*\*(\S.*?)\*\*(?!\w)", r"\1", answer.strip())
    return re.sub(r"(?i)^because (?!of )|(?<!\.[a-z])\.$", "", plain)
