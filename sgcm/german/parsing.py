"""Splits German text into sentences and words, and parses them with spaCy. Offsets refer to the caller's text."""

import re
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise, takewhile
from typing import Any
from unicodedata import normalize

from sgcm.extras import import_extra
from sgcm.processing.sentences import Span, squeeze

SPACY_PIPELINE = "de_core_news_md"
PARSE_BATCH = 128

ADDED = (-2, -1)  # the span of a word that the text lacks

Token = Any  # spaCy's

_PARSING = threading.Lock()  # the limit on NumPy's threads is the whole process's, and must be put back in turn

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
_PARAGRAPH = re.compile(r"\S.*?(?=\n\s*\n|\r\r|\u2029|\Z)", re.DOTALL)
_ASIDE = re.compile(r"(?<=\s)\((?:[^()]|\([^()]*\))*\)(?![\w-])|\[[^\[\]]*\]")
_QUOTATION = re.compile(r"""[„"»«“‚]([^„"»«“”]+?)[“”"«»‘]""")
_QUOTES = re.compile(r"""[„"»«“”‚‘]""")
_STOP = re.compile(r"""([^\s(\[„"»]{0,80})([.!?…])[“”"«»'’)]*(?:\[\d+\])*(?=(\s*)[„"»‚'(]?([^\W_]+))""")
_MARKS = re.compile(r"[.!?…]+")
_ORDINAL = re.compile(r"(?:\d{1,3}\.?[-–/])?\d{1,3}|\d\d?\.\d\d?|[IVX]+")
# Capitalised, these words start a sentence, so the dot before them ends one even after an ordinal or abbreviation.
_OPENER = re.compile(
    r"D(?:e[rmn]|ie|as|ies\w*|ort|ann|a(?:nach|bei|her|mit|mals|rum)|eshalb|och)|E(?:r|s|in(?:e[mnr]?)?)|S(?:ie|o|eit|ein\w?)"
    r"|I(?:m|n|ch|hre?)|A(?:m|n|uch|ber|ls|uf|us)|M(?:an|it)|W(?:ir|enn)|Nach|Bei|Von|Vor|Für|Heute|Später|Zu[mr]?|Um"
    r"|Du|[MD]eine?|Unsere?|Über|Unter|Durch|Neben|Ab|Außerdem|Zudem|Insgesamt|Während|Trotz"
)
# A list's bullet or number. "3. Mai" is a date, so a number with a dot counts only before an opener.
_MARKER = re.compile(rf"(?:\(?(?:\d{{1,3}}[a-z]?|[a-z])\)|[-–•*·▪]|\d{{1,3}}\.(?=\s+(?:{_OPENER.pattern})\s))\s+")
_LINE_BREAK = re.compile(r"(?<=\S)[^\S\n]*\n\s*(?=(\w*))")


@dataclass(frozen=True)
class Words:
    """A sentence before it is parsed. A full stop that the text lacks is added, with an empty span."""

    texts: list[str]
    spans: list[Span]

    @property
    def spaces(self) -> list[bool]:
        return [*(left[1] != right[0] for left, right in pairwise(self.spans)), False]

    @property
    def key(self) -> tuple[Any, ...]:
        """All that the parse depends on."""
        return *self.texts, *self.spaces

    def within(self, span: Span) -> range:
        """The words that overlap a span of the text."""
        touched = [at for at, (start, end) in enumerate(self.spans) if start < span[1] and span[0] < end]
        return range(touched[0], touched[-1] + 1) if touched else range(0)

    def span_of(self, words: range) -> Span:
        return self.spans[words[0]][0], self.spans[words[-1]][1]


def load_spacy(name: str, vectors_only: bool = False) -> Any:
    spacy = import_extra("spacy", "german")
    if not spacy.util.is_package(name):
        raise ImportError(f"This needs spaCy's German pipeline. Run: python -m spacy download {name}")
    components = spacy.util.get_model_meta(spacy.util.get_package_path(name))["components"]
    return spacy.load(name, exclude=components if vectors_only else ["senter"])


@cache
def parser() -> Any:
    nlp = load_spacy(SPACY_PIPELINE)
    ops = import_extra("thinc.api", "german").NumpyOps(use_blis=False)  # NumPy's products are faster than spaCy's own
    for model in (component.model for _, component in nlp.pipeline if hasattr(component, "model")):
        for layer in model.walk():
            layer.ops = ops
    return nlp


@cache
def _numpy_threads() -> Any:
    return import_extra("threadpoolctl", "german").ThreadpoolController().select(user_api="blas")


def _is_abbreviation(word: str) -> bool:
    return f"{word}." in parser().tokenizer.rules or bool(re.fullmatch(r"(?:[^\W\d]{1,2}\.)*[^\W\d]", word))


def split_sentences(text: str) -> list[Span]:
    """A blank line ends a sentence. A single line break does only where the next line plainly starts one."""
    spans = []
    for paragraph in _PARAGRAPH.finditer(text):
        stops = _stops(text, paragraph.span())
        cuts = sorted({paragraph.start(), *stops, *_line_ends(text, paragraph, bool(stops)), paragraph.end()})
        for start, end in pairwise(cuts):
            piece = text[start:end]
            if piece.strip():
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _stops(text: str, paragraph: Span) -> list[int]:
    asides, cuts = [aside.span() for aside in _ASIDE.finditer(text, *paragraph)], []
    for stop in _STOP.finditer(text, *paragraph):
        word, mark, space, following = stop.groups()
        nearest = bisect_left(asides, (stop.end(),)) - 1
        if following[0].islower() or (nearest >= 0 and stop.end() < asides[nearest][1]):
            continue
        can_open = following.istitle() or (following.isdigit() and len(following) == 4)
        if not space and not (_OPENER.fullmatch(following) or (word[-3:].isalpha() and len(word) > 2 and can_open)):
            continue  # text that was copied from a page can lack the space between two paragraphs
        if (
            word.isdigit()
            and _MARKER.match(text, stop.start())
            and text[max(stop.start() - 1, 0) : stop.start()] in ("", "\n")
        ):
            continue
        if mark != "." or _OPENER.fullmatch(following) or not (_ORDINAL.fullmatch(word) or _is_abbreviation(word)):
            cuts.append(stop.end())
    return cuts


def _line_ends(text: str, paragraph: re.Match[str], has_stops: bool) -> Iterator[int]:
    """Where no line has a full stop, each is a sentence. Elsewhere, a line may be wrapped before a noun."""
    lines = paragraph[0].splitlines()
    is_list = (
        not has_stops
        and not re.search(r"[.!?]\W*$", lines[-1][-20:])
        and not any(line.lstrip()[:1].islower() for line in lines)
    )
    for line_break in _LINE_BREAK.finditer(text, *paragraph.span()):
        marker = _MARKER.match(text, line_break.end())
        is_marked = marker and (text[marker.end() : marker.end() + 1].isupper() or not has_stops)
        if is_list or is_marked or (_OPENER.fullmatch(line_break[1]) and line_break[1] != "Sie"):
            yield line_break.start()


def tokenize(text: str, span: Span | None = None, keep: Span | None = None) -> Words:
    """The words of a text, or of one span of it.

    Quotation marks, a list's marker and asides in brackets derail the parser, and are left out.
    An aside that overlaps `keep` stays.
    """
    start, end = span or (0, len(text))
    if span and (marker := _MARKER.match(text, start, end)):
        start = marker.end()

    def blanked(aside: re.Match[str]) -> str:
        kept = keep and start + aside.start() < keep[1] and keep[0] < start + aside.end()
        return aside[0] if kept else " " * len(aside[0])

    texts: list[str] = []
    spans: list[Span] = []
    for token in parser().tokenizer(_QUOTES.sub(" ", _ASIDE.sub(blanked, text[start:end]))):
        word = normalize("NFC", token.text.translate(_INVISIBLE)).strip()
        if word == "." and texts and re.fullmatch("[IVX]+", texts[-1]) and spans[-1][1] == start + token.idx:
            texts[-1], spans[-1] = texts[-1] + ".", (spans[-1][0], spans[-1][1] + 1)  # "Heinrich VIII."
        elif word:
            texts.append(word)
            spans.append((start + token.idx, start + token.idx + len(token)))
    return Words(texts, spans)


def as_sentence(words: Words) -> Words:
    """spaCy reads a final "1832." as an ordinal, and needs a full stop after a final abbreviation.

    Several closing marks, as in "?!" and "...", become one.
    """
    closing = list(takewhile(_MARKS.fullmatch, reversed(words.texts)))
    if len(marks := "".join(closing)) > 1 or marks == "…":
        at, mark = -len(closing), next((mark for mark in "?!" if mark in marks), ".")
        return Words([*words.texts[:at], mark], [*words.spans[:at], (words.spans[at][0], words.spans[-1][1])])
    if not words.texts or not re.search(r"\w", words.texts[-1]):
        return words
    last, (start, end) = words.texts[-1], words.spans[-1]
    is_a_unit = len(last) == 2 and last.islower() and words.texts[-2:][0][-1].isdigit()  # "1600 m."
    if last.endswith(".") and (is_a_unit or not (_is_abbreviation(last[:-1]) or re.fullmatch(r"[IVX]+\.", last))):
        return Words([*words.texts[:-1], last[:-1], "."], [*words.spans[:-1], (start, end - 1), (end - 1, end)])
    return Words([*words.texts, "."], [*words.spans, (end, end)])


def parse(sentences: Iterable[Words], whole: bool = False) -> Iterator[Any]:
    """Each sentence as a spaCy Doc. They are parsed apart, so that one gives the same result in any text.

    With `whole`, the parser must make one tree of it.
    """
    from spacy.tokens import Doc

    nlp = parser()

    def unparsed(words: Words) -> Any:
        starts: Any = [at == 0 for at in range(len(words.texts))] if whole else None
        return Doc(nlp.vocab, words.texts, words.spaces, sent_starts=starts)

    waiting = map(unparsed, sentences)
    while batch := list(islice(waiting, PARSE_BATCH)):
        with _PARSING, _numpy_threads().limit(limits=1):  # idle ones would spin on the cores that torch needs next
            parsed = list(nlp.pipe(batch, batch_size=PARSE_BATCH))
        yield from parsed


def question_words(question: str, source: Sequence[str]) -> list[str]:
    """A question's words, divided as in its sentence: the tokenizer's choices depend on what stands around a word."""
    words: list[str] = []
    for piece in question.split():
        bare = piece.rstrip(",?")
        words += [bare, *piece[len(bare) :]] if bare in source else tokenize(piece).texts
    return words


def join_words(words: Sequence[str], source: Words, sentence: str = "") -> str:
    """Words that touch in the source touch in the result, and what the sentence quotes is quoted."""
    touching = {pair for pair, space in zip(pairwise(source.texts), source.spaces, strict=False) if not space}
    pieces = list(words[:1])
    for left, right in pairwise(words):
        touches = (left, right) in touching or right in tuple(",.;:?!)") or left == "("
        pieces += [right] if touches else [" ", right]
    text = "".join(pieces)
    quotations = _QUOTATION.finditer(_ASIDE.sub("", sentence))
    for bare, quoted in {squeeze(one[1]): squeeze(one[0]) for one in quotations}.items():
        if found := re.search(rf"(?<!\w){re.escape(bare)}(?!\w)", text):
            text = text[: found.start()] + quoted + text[found.end() :]
    return re.sub(r"(?<=[“”«]) (?=-\w)", "", text)


def with_its_quotes(text: str, span: Span, sentence: Span) -> Span:
    """A phrase's span, with the marks of a quotation that it begins or ends with."""
    start, end = span
    for quotation in _QUOTATION.finditer(text, *sentence):
        if span[0] <= quotation.start(1) and quotation.end(1) <= span[1]:
            start, end = min(start, quotation.start()), max(end, quotation.end())
    return start, end


def sentence_around(sentences: Sequence[Span], span: Span) -> Span:
    """The sentence that holds a span, or all of those that it runs through."""
    first = bisect_right(sentences, span[0], key=lambda sentence: sentence[1])
    last = bisect_left(sentences, span[1], key=lambda sentence: sentence[0]) - 1
    return sentences[min(first, last)][0], sentences[last][1]
