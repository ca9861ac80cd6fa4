"""Users' files to text and tables, for every caller."""

from sgcm.readers.documents import read_document
from sgcm.readers.tables import Row, match_columns, read_table
from sgcm.readers.text import open_text, read_json, read_text

__all__ = ["Row", "match_columns", "open_text", "read_document", "read_json", "read_table", "read_text"]
