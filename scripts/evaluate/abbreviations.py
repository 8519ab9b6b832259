"""Score `find_abbreviations` on the Ab3P corpus.

Records are numbered from 0. The even ones are for tuning and the odd ones for reporting.
"""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from aetio.normalizer import find_abbreviations
from aetio.syntax.sentences import split_sentences

Pair = tuple[str, str]


@dataclass(frozen=True)
class Record:
    pmid: str
    paragraphs: list[str]
    pairs: set[Pair]


def read_records(path: Path) -> list[Record]:
    records = []
    for block in gzip.decompress(path.read_bytes()).decode("latin-1").strip().split("\n\n"):
        pmid, *lines = (line for line in block.strip().split("\n") if not line.startswith("//"))
        labels = [line.strip().split("|") for line in lines if line.startswith("  ") and "|" in line]
        paragraphs = [line for line in lines if not line.startswith("  ")]
        records.append(Record(pmid, paragraphs, {(label[0], label[1].lower()) for label in labels}))
    return records


def found_pairs(record: Record) -> set[Pair]:
    sentences = (sentence for text in record.paragraphs for sentence in split_sentences(text))
    return {(short, long.lower()) for short, long in find_abbreviations(sentences).items()}


def measure(data: Path) -> Iterator[tuple[str, str]]:
    folder = data / "gold" / "ab3p"
    records = read_records(folder / "MED1250_labeled.gz")[1::2]
    peer = {record.pmid: record.pairs for record in read_records(folder / "identify_abbr-out.gz")}
    gold = [record.pairs for record in records]
    yield "Abbreviations, Ab3P corpus", _score(list(map(found_pairs, records)), gold)
    yield "Abbreviations, Ab3P's own output", _score([peer[record.pmid] for record in records], gold)


def _score(found: list[set[Pair]], gold: list[set[Pair]]) -> str:
    right = sum(len(ours & theirs) for ours, theirs in zip(found, gold, strict=True))
    proposed, wanted = sum(map(len, found)), sum(map(len, gold))
    return f"P {100 * right / proposed:.1f}, R {100 * right / wanted:.1f} ({wanted} pairs)"
