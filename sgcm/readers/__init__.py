"""Users' files to documents and tables, for every caller."""

from sgcm.readers.document import Block, Document
from sgcm.readers.documents import DOCUMENT_SUFFIXES, load_document, read_document
from sgcm.readers.tables import TABLE_SUFFIXES, Row, match_columns, read_table
from sgcm.readers.text import open_text, read_json, read_text

__all__ = [
    "DOCUMENT_SUFFIXES",
    "TABLE_SUFFIXES",
    "Block",
    "Document",
    "Row",
    "load_document",
    "match_columns",
    "open_text",
    "read_document",
    "read_json",
    "read_table",
    "read_text",
]
