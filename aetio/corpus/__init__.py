"""Documents in: files of any format that docs/input.md lists, as a stream of records."""

from aetio.corpus.files import find_files
from aetio.corpus.reader import read_records, read_records_or_text
from aetio.corpus.records import BadRecord, Deletion, Document, NoAbstracts, Record
from aetio.corpus.source import display_name
from aetio.corpus.text import read_names, read_text

__all__ = [
    "BadRecord",
    "Deletion",
    "Document",
    "NoAbstracts",
    "Record",
    "display_name",
    "find_files",
    "read_names",
    "read_records",
    "read_records_or_text",
    "read_text",
]
