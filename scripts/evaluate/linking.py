"""Score the linker on the development sets of the NCBI Disease and BC5CDR corpora.

Acc@1 follows BioSyn (Sung et al., 2020): the dictionary is MEDIC with the training mentions, abbreviations
are spelt out from their own document, composites are split, and every part's best concept must be a gold one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from aetio.corpus import read_text
from aetio.corpus.pubtator import read_pubtator
from aetio.normalizer import Vocabulary, find_abbreviations
from aetio.normalizer.composites import split_composite
from aetio.normalizer.formats.medic import prefixed, read_medic
from aetio.normalizer.formats.rows import Row, records_of
from aetio.normalizer.formats.table import read_table
from aetio.normalizer.linker import Linker
from aetio.normalizer.records import MemoryRecords
from aetio.syntax.sentences import split_sentences


@dataclass(frozen=True)
class Corpus:
    name: str
    training: str
    development: str
    medic: str


CORPORA = (
    Corpus(
        "NCBI",
        "gold/ncbi_disease/NCBItrainset_corpus.txt.gz",
        "gold/ncbi_disease/NCBIdevelopset_corpus.txt",
        "gold/medic/medic_06Jul2012.txt.gz",
    ),
    Corpus(
        "BC5CDR",
        "gold/bc5cdr/CDR_TrainingSet.PubTator.txt.gz",
        "gold/bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz",
        "gold/medic/CTD_diseases.tsv.gz",
    ),
)


@dataclass(frozen=True)
class Mention:
    document: str
    text: str
    ids: frozenset[str]


class Medic:
    """Gold labels use any of a concept's ids, and the linker only the first."""

    def __init__(self, path: Path) -> None:
        text = read_text(path)
        is_table = text.startswith("#")
        self._rows = list((read_table if is_table else read_medic)(text, str(path)))
        self._owners: dict[str, set[str]] = defaultdict(set)
        for line in [] if is_table else text.splitlines():
            ids = list(map(prefixed, line.partition("||")[0].split("|")))
            for id in ids:
                self._owners[id].add(ids[0])

    def concepts(self, mention: Mention) -> set[str]:
        return {owner for id in mention.ids for owner in self._owners.get(id, [id])}

    def with_mentions(self, mentions: Iterable[Mention]) -> Vocabulary:
        rows = [
            Row(min(self.concepts(mention)), mention.text)
            for mention in mentions
            if len(mention.ids) == 1 or not split_composite(mention.text, bool)
        ]
        return Vocabulary(MemoryRecords(records_of(self._rows + rows)))


def read_mentions(path: Path) -> list[Mention]:
    """The disease mentions that have a concept, from a PubTator file."""
    mentions = []
    for document in read_pubtator(path):
        text = f"{document.title} {document.abstract}"
        defined = find_abbreviations([*split_sentences(document.title), *split_sentences(document.abstract)])
        mentions += [
            Mention(document.id, _spelt_out(text[start:end], defined), frozenset(map(prefixed, ids)))
            for start, end, type, ids in document.entities
            if ids and type != "Chemical"
        ]
    return mentions


def _spelt_out(text: str, defined: dict[str, str]) -> str:
    # After its long form, in brackets, a short form stays.
    return defined.get(text) or re.sub(r"(?<![(\w])\w+", lambda word: defined.get(word[0], word[0]), text)


def is_right(linker: Linker, mention: Mention, medic: Medic) -> bool:
    link, gold = linker.link(mention.text), medic.concepts(mention)
    return all(part.candidates and part.candidates[0].concept in gold for part in link.parts or [link])


def merged_names(linker: Linker, mentions: list[Mention], medic: Medic) -> list[dict[str, set[str]]]:
    """The groups of two or more names that differ by more than case, with each name's gold concepts."""
    groups: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for mention in mentions:
        groups[linker.link(mention.text).group][mention.text.lower()] |= medic.concepts(mention)
    return [group for group in groups.values() if len(group) > 1]


def _purity(groups: list[dict[str, set[str]]]) -> str:
    """A name is right if it has its group's commonest concept, and a pair if the two share one."""
    right = sum(max(Counter(id for ids in group.values() for id in ids).values()) for group in groups)
    names = sum(map(len, groups))
    pairs = [bool(one & other) for group in groups for one, other in combinations(group.values(), 2)]
    return f"{right / names:.1%} of {names} names, {sum(pairs) / len(pairs):.1%} of {len(pairs)} pairs"


def measure(data: Path) -> Iterator[tuple[str, str]]:
    bundled = Linker()
    for corpus in CORPORA:
        medic, mentions = Medic(data / corpus.medic), read_mentions(data / corpus.development)
        linker = Linker(medic.with_mentions(read_mentions(data / corpus.training)))
        right = sum(is_right(linker, mention, medic) for mention in mentions)
        yield (
            f"Linking Acc@1, {corpus.name}",
            f"{100 * right / len(mentions):.1f} ({len(mentions):,} mentions)",
        )
        for vocabulary, merger in (
            ("bundled vocabulary", bundled),
            ("MEDIC", Linker(medic.with_mentions([]))),
        ):
            yield (
                f"Merged names of one concept, {corpus.name}, {vocabulary}",
                _purity(merged_names(merger, mentions, medic)),
            )
