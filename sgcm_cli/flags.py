"""Flags that several commands share."""

from typing import Any


def add_device(parser: Any) -> None:
    parser.add_argument("--device", help="such as cpu, cuda, cuda:1 or mps (default: a GPU if there is one)")


def add_batch_size(parser: Any) -> None:
    parser.add_argument("--batch-size", type=int, help="inputs searched at once (default: by their length)")


def add_part(parser: Any) -> None:
    parser.add_argument(
        "--pages", metavar="FIRST-LAST", help="only these pages or slides, counted from the file's first"
    )
    parser.add_argument("--section", metavar="NAME", help="only what stands under this heading")
