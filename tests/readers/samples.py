"""Files to read, and a short way to say what was read."""

import subprocess
from pathlib import Path

import pypandoc

from sgcm.readers import load_document

FAULTS = Path(__file__).with_name("faults")
LESSON = """# Bees

A **colony** holds 10^4^ workers, and ~~3~~5 of them guard the H~2~O.[^1] Zoë weighs 50 µg of wax.

## Care

Never do these things:

- Shake the hive.
- Block the door.

[^1]: Counted in June.
"""
LESSON_PROSE = [
    "A colony holds 10⁴ workers, and 5 of them guard the H₂O. Zoë weighs 50 µg of wax.",
    "Never do these things:",
    "Shake the hive.",
    "Block the door.",
]


def converted(path, markdown=LESSON):
    command = [pypandoc.get_pandoc_path(), "--standalone", "--quiet", "--from=markdown", f"--output={path}"]
    subprocess.run(command, input=markdown.encode(), check=True)
    return path


def written(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return load_document(path)


def blocks(document):
    return [(block.kind, document.wording(block.start, block.end)) for block in document.blocks]


def prose(document):
    return [text for kind, text in blocks(document) if kind in ("paragraph", "list item")]


def terms(document):
    return [document.text[start:end] for start, end in document.terms]


def lead_in(document, words):
    [block] = [block for block in document.blocks if document.text[block.start : block.end].startswith(words)]
    return block.lead_in and document.text[slice(*block.lead_in)]


def place(document, words):
    return document.place_of(document.text.index(words))


def assert_in_order(document):
    edges = [edge for block in document.blocks for edge in (block.start, block.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(document.text) for edge in edges)
    for block in document.blocks:
        assert document.text[block.start : block.end].strip()
        assert block.lead_in is None or block.lead_in[0] < block.lead_in[1] <= block.start
