"""Users' text as HTML. All of it is escaped here."""

import re
from html import escape
from itertools import groupby, pairwise

from sgcm_cli.exports import Result

SHOWN_AROUND = 250  # characters on each side of the evidence
_WRAP = re.compile(r"(?<![\r\n])\r?\n(?![\r\n])")
DECISIONS = {"Copy": "copied", "Generate": "generated", "Both": "both", "Neither": "neither"}
CSS = """
.passage {white-space: pre-line; line-height: 1.6}
.passage mark {background: #fff3a3; color: #000}
.passage mark.answer {background: #ffc94d; font-weight: 600}
.word {padding: .1em .25em; border-radius: .3em; color: #000 !important}
.copied {background: #cfe8ff} .generated {background: #ffd9a8; font-weight: 600}
.both {background: #d3f5cf; text-decoration: underline} .neither {background: #e5e5e5; font-style: italic}
.qud li {margin: .45em 0}
#questions label {width: 100%}
"""


def lit_evidence(text: str, result: Result) -> str:
    evidence = [(one["start"], one["end"]) for one in result["evidence"]]
    answer = [] if result["start"] is None else [(result["start"], result["end"])]
    edges = {edge for span in evidence + answer for edge in span}
    first, last = max(min(edges) - SHOWN_AROUND, 0), min(max(edges) + SHOWN_AROUND, len(text))
    pieces = []
    for start, end in pairwise(sorted({first, *edges, last})):
        is_answer, is_evidence = (any(a <= start < b for a, b in spans) for spans in (answer, evidence))
        piece = escape(_WRAP.sub(" ", text[start:end]))
        pieces.append(f"<mark{' class=answer' * is_answer}>{piece}</mark>" if is_answer or is_evidence else piece)
    return f"<div class=passage>{'…' * (first > 0)}{''.join(pieces)}{'…' * (last < len(text))}</div>"


def _word(text: str, decision: str) -> str:
    return f'<span class="word {DECISIONS[decision]}" title={DECISIONS[decision]}>{escape(text)}</span>'


def _words(result: Result) -> str:
    return " ".join(_word(token["text"], token["decision"]) for token in result["tokens"])


def copied_and_generated(results: list[Result]) -> str:
    blocks = [f"<p>{' '.join(_word(name, decision) for decision, name in DECISIONS.items())}</p>"]
    for sentence, own in groupby(results, key=lambda result: result["evidence"][0]):
        items = (f"<li>{_words(one)} – {escape(one['answer'])}</li>" for one in own)
        blocks.append(f"<p><b>{escape(sentence['text'])}</b></p><ul class=qud>{''.join(items)}</ul>")
    return "".join(blocks)
