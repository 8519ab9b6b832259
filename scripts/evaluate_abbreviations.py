"""Score `find_abbreviations` on the Ab3P corpus: python -m scripts.evaluate_abbreviations FOLDER

Records are numbered from 0. The even ones are for tuning and the odd ones for reporting.
"""

import argparse
import gzip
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


def score(found: list[set[Pair]], gold: list[set[Pair]]) -> str:
    right = sum(len(ours & theirs) for ours, theirs in zip(found, gold, strict=True))
    proposed, wanted = sum(map(len, found)), sum(map(len, gold))
    return f"P {right / proposed:.1%}  R {right / wanted:.1%}  ({right} right of {proposed}; {wanted} gold)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds MED1250_labeled.gz and identify_abbr-out.gz")
    parser.add_argument("--tune", action="store_true", help="score the even records and list their errors")
    arguments = parser.parse_args()

    records = read_records(arguments.folder / "MED1250_labeled.gz")[0 if arguments.tune else 1 :: 2]
    peer = {record.pmid: record.pairs for record in read_records(arguments.folder / "identify_abbr-out.gz")}
    gold = [record.pairs for record in records]
    found = [found_pairs(record) for record in records]
    if arguments.tune:
        for ours, theirs in zip(found, gold, strict=True):
            if ours != theirs:
                print("wrong", sorted(ours - theirs), "missed", sorted(theirs - ours))
    print(f"{len(records)} records")
    print("aetio", score(found, gold))
    print("Ab3P ", score([peer[record.pmid] for record in records], gold))


if __name__ == "__main__":
    main()
