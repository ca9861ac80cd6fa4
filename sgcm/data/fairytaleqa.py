"""FairytaleQA (Xu et al. 2022) in its upstream layout."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from datasets import DownloadManager

from sgcm.processing.sentences import squeeze
from sgcm.readers import read_table

ARCHIVE_URL = "https://github.com/uci-soe/FairytaleQAData/archive/a24ddc1.tar.gz"
FOLDER_OF_SPLIT = {"train": "train", "validation": "val", "test": "test"}
SPLITS_FOLDER = "data-by-train-split"
HCD_TYPES = ("action", "causal relationship", "outcome resolution")
_OPTIONAL = ("ex-or-im1", "local-or-sum")


def locate(data_dir: str | None) -> Path:
    """Find the splits in a local folder or archive, or else in the downloaded upstream archive."""
    if data_dir is None:
        try:
            root = Path(DownloadManager().download_and_extract(ARCHIVE_URL))
        except Exception as error:  # the HTTP clients under `datasets` share no error class
            raise OSError(f"Could not download {ARCHIVE_URL} ({error}). Pass a local copy with --data_dir.") from error
    else:
        root = Path(DownloadManager().extract(data_dir) if Path(data_dir).is_file() else data_dir)
    for folder in (root, root / SPLITS_FOLDER, *root.glob(f"*/{SPLITS_FOLDER}")):
        if (folder / "questions").is_dir():
            return folder
    raise FileNotFoundError(f"{root} is not a copy of FairytaleQA: it has no {SPLITS_FOLDER}/questions.")


def read_split(root: Path, split: str) -> Iterator[dict[str, Any]]:
    """Yield stories sorted by file name, and their questions in file order."""
    folder = FOLDER_OF_SPLIT[split]
    for path in sorted((root / "questions" / folder).glob("*-questions.csv")):
        story = path.name.removesuffix("-questions.csv")
        sections = _sections(root / "section-stories" / folder / f"{story}-story.csv")
        for row in read_table(path, ["cor_section", "question", "answer1", "attribute1"], _OPTIONAL):
            numbers = [int(number) for number in row.cells["cor_section"].split(",")]
            if missing := [number for number in numbers if number not in sections]:
                raise ValueError(f"{row.place}: the story has no section {missing[0]}.")
            in_hcd = len(numbers) == 1 and row.cells.get("local-or-sum") == "local"
            in_hcd = in_hcd and row.cells["attribute1"] in HCD_TYPES
            yield {
                "context": " ".join(sections[number] for number in numbers),
                "question": row.cells["question"],
                "answer": row.cells["answer1"],
                "question_type": row.cells["attribute1"],
                "text_before": sections.get(min(numbers) - 1),
                "text_after": sections.get(max(numbers) + 1),
                "story": story,
                "explicitness": row.cells.get("ex-or-im1"),
                "hcd_section": f"{story} {numbers[0]}" if in_hcd else None,
                "place": row.place,
            }


def read_story(root: Path, story: str) -> list[str]:
    """A story's sections, in whichever split it is."""
    return list(_sections(next(root.glob(f"section-stories/*/{story}-story.csv"))).values())


def _sections(path: Path) -> dict[int, str]:
    parts = defaultdict(list)  # one story uses a section number twice
    for row in read_table(path, ["section", "text"]):
        parts[int(row.cells["section"])].append(row.cells["text"])
    return {number: squeeze(" ".join(texts)) for number, texts in parts.items()}
