"""Documents in: JSON Lines and PubMed XML, plain or gzipped, as a stream of records."""

from pathlib import Path

from aetio.corpus.files import find_files
from aetio.corpus.reader import read_records
from aetio.corpus.records import BadRecord, Deletion, Document, Record
from aetio.corpus.text import read_text

SAMPLE: Path = Path(__file__).with_name("sample.jsonl")

__all__ = ["SAMPLE", "BadRecord", "Deletion", "Document", "Record", "find_files", "read_records", "read_text"]
