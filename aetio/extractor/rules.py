"""The default pattern set, as the index stores it."""

import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from aetio.extractor.finder import find_mentions
from aetio.extractor.pattern_set import DEFAULT_SET, load_pattern_set
from aetio.extractor.term_tagger import find_terms
from aetio.extractor.traits import find_traits
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment
from aetio.index.tasks import Rules
from aetio.normalizer import default_vocabulary

# All that the graph and the mentions depend on. Hashing the source means that no change can be forgotten.
_SOURCES = (
    "extractor/**/*",
    "normalizer/**/*",
    "patterns/*",
    "index/document_concepts.py",
    "index/edges.py",
    "index/mentions.py",
    "index/normal_words.py",
    "index/terms.py",
    "index/titles.py",
    "syntax/content_tree.py",
    "syntax/graph.py",
    "syntax/lemmas.py",
    "syntax/data/*",
    "table_*",
)
_SUFFIXES = (".npz", ".py", ".patterns", ".tsv", ".txt")


@cache
def default_rules() -> Rules:
    package, checksum = Path(__file__).parents[1], 0
    for source in _SOURCES:
        for path in sorted(path for path in package.glob(source) if path.suffix in _SUFFIXES):
            checksum = zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"), checksum)
    return Rules(
        f"{checksum:08x}-{default_vocabulary().stamp}", find_terms, find_traits, _find_default_mentions
    )


def _find_default_mentions(segment: Segment) -> Iterator[StoredMention]:
    return find_mentions(segment, load_pattern_set(DEFAULT_SET))
