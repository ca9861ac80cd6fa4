"""The texts that our quiz data points into. Public ones are downloaded, and only ours are in the repository."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from datasets import DownloadManager

from sgcm.data import fairytaleqa, openstax, squad
from sgcm.readers import open_text, read_json
from sgcm.readers.document import Document


def read_lines(path: Path) -> list[dict[str, Any]]:
    with open_text(path) as file:
        return [json.loads(line) for line in file]


def checksum(document: Document) -> int:
    return zlib.crc32(document.text.encode())


class QuizTexts:
    """A source is `openstax/BOOK/SECTION`, `squad/TITLE/FIRST-LAST`, `fairytaleqa/STORY` or `own/NAME`.

    `copies` holds local copies of the public data: `openstax/BOOK-book.tar.gz`, `squad/train.json.gz` and
    `fairytaleqa/FairytaleQAData.tar.gz`.
    """

    def __init__(self, folder: Path, copies: str | None = None) -> None:
        self._own = {row["source"]: row["blocks"] for row in read_lines(folder / "texts.jsonl")}
        self._checksums, self._copies = read_json(folder / "checksums.json"), copies
        self.document = cache(self._document)
        self._folder, self._articles = cache(self._unpacked), cache(self._squad)

    def _document(self, source: str) -> Document:
        document = self._read(source)
        if self._checksums.get(source, own := checksum(document)) != own:
            raise ValueError(f"The text of {source} is not the one that our items and labels point into.")
        return document

    def _read(self, source: str) -> Document:
        corpus, _, name = source.partition("/")
        if corpus == "own":
            return Document.from_blocks(self._own[source])
        if corpus == "openstax":
            book, section = name.split("/")
            folder = self._folder(f"openstax/{book}-book.tar.gz", openstax.archive_url(book))
            return Document.from_blocks(openstax.read_section(next(folder.glob(f"*/contents/{section}.md"))))
        if corpus == "squad":
            title, _, places = name.rpartition("/")
            first, last = map(int, places.split("-"))
            paragraphs = [one["context"] for one in self._articles()[title][first : last + 1]]
        else:
            folder = self._folder("fairytaleqa/FairytaleQAData.tar.gz", fairytaleqa.ARCHIVE_URL)
            title, paragraphs = "", fairytaleqa.read_story(fairytaleqa.locate(str(folder)), name)
        heading: list[Any] = [("heading", title.replace("_", " "))] if title else []
        return Document.from_blocks([*heading, *(("paragraph", text.replace("**", "")) for text in paragraphs)])

    def _file(self, copy: str, url: str) -> str:
        return str(Path(self._copies, copy)) if self._copies else DownloadManager().download(url)

    def _unpacked(self, copy: str, url: str) -> Path:
        return Path(DownloadManager().extract(self._file(copy, url)))

    def _squad(self) -> dict[str, Any]:
        articles = read_json(self._file("squad/train.json.gz", squad.TRAIN_URL))["data"]
        return {article["title"]: article["paragraphs"] for article in articles}
