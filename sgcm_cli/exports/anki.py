"""Notes for Anki's File > Import."""

import html
import re
from collections.abc import Iterable, Iterator

from sgcm.processing.results import Result
from sgcm.quiz.layout import questions
from sgcm_cli.exports import Setup
from sgcm_cli.exports.evidence import DOUBT, DOUBT_TAG, cited

# Without its id, a note replaces any with the same front. Without its type, it takes the one last used.
HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#guid column:3\n#tags column:4\n"


def notes(results: Iterable[Result], setup: Setup) -> Iterator[str]:
    yield HEADER
    for one in questions(results):
        options = "".join(f"<li>{_field(option)}</li>" for option in one.options if one.kind == "choice")
        front = _field(one.text) + f"<ol type=a>{options}</ol>" * bool(options)
        back = _field(one.answer) + f"<p><b>Check:</b> {DOUBT}</p>" * one.is_doubtful
        back += f"<blockquote>{_field(cited(one.item))}</blockquote>" * bool(one.item["evidence"])
        yield f"{front}\t{back}\tsgcm-{_field(one.item['item_id'])}\t{DOUBT_TAG * one.is_doubtful}\n"


def _field(text: str) -> str:
    """As entities, these open no comment, formula, sound or LaTeX, and end no field or line."""
    return re.sub(r"^[#=+\-@ ]|[\[\\\t\r\n]", lambda found: f"&#{ord(found[0])};", html.escape(text))
