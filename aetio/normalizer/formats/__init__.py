"""A user's own vocabulary: MEDIC, OBO or a table."""

import re
from pathlib import Path

from aetio.corpus import display_name, read_text
from aetio.errors import AetioError
from aetio.normalizer.formats.medic import read_medic
from aetio.normalizer.formats.obo import read_obo
from aetio.normalizer.formats.rows import records_of
from aetio.normalizer.formats.table import read_table
from aetio.normalizer.records import MemoryRecords
from aetio.normalizer.vocabulary import Vocabulary

_OBO = re.compile(r"^(?:\[Term\]\s*$|format-version:)", re.MULTILINE)
_MEDIC = re.compile(r"\s*[\w:|+.-]+\|\|")


def read_vocabulary(path: Path) -> Vocabulary:
    """The format is told from the content."""
    text, source = read_text(path), display_name(path)
    read = read_obo if _OBO.search(text) else read_medic if _MEDIC.match(text) else read_table
    vocabulary = Vocabulary(MemoryRecords(records_of(read(text, source))))
    if not any(vocabulary.terms()):
        raise AetioError(f"{source}: the vocabulary has no concepts. Check that it is the right file.")
    return vocabulary
