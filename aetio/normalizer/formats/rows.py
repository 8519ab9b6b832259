"""What every format is read into, and which concept a contested name goes to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from aetio.normalizer.concept import Kind
from aetio.normalizer.fingerprints import join_words, normal_words, reworded, uninverted
from aetio.normalizer.records import Record, Table
from aetio.normalizer.vocabulary import could_be_acronym

# A concept's own name outweighs a synonym of another.
_NAME_VOTES = 10


@dataclass(frozen=True, slots=True)
class Row:
    """Rows with one id are one concept, named by the first."""

    id: str
    name: str
    synonyms: Sequence[str] = ()
    parents: Sequence[str] = ()


def records_of(rows: Iterable[Row]) -> Iterator[Record]:
    votes: dict[tuple[Table, str], dict[str, int]] = defaultdict(dict)
    rewordings: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        yield Table.CONCEPT, row.id, f"{Kind.DISEASE.value}\t{' '.join(row.name.split())}"
        for parent in row.parents:
            yield Table.PARENT, row.id, parent
            yield Table.CHILD, parent, row.id
        claims: dict[tuple[Table, str], int] = {}
        for name, weight in ((row.name, _NAME_VOTES), *((synonym, 1) for synonym in row.synonyms)):
            if not (words := normal_words(name)):
                continue
            others = reworded(words)
            yield Table.TERM, " ".join(others), row.id
            if weight == 1:
                yield Table.SYNONYM, row.id, name
            letters = name.removesuffix("s")
            if could_be_acronym(letters):
                claims.setdefault((Table.ACRONYM, letters), weight)
                # The synonym "COLD" is no common cold, but the name "GOUT" is gout.
                if weight == 1:
                    continue
            key = join_words(words)
            claims.setdefault((Table.LINK, key), weight)
            if len(words) > 1 and others != words:
                rewordings[join_words(others)].add(key)
            if ", " in name:
                rewordings[join_words(reworded(normal_words(uninverted(name))))].add(key)
        for claim, weight in claims.items():
            votes[claim][row.id] = votes[claim].get(row.id, 0) + weight
    # "Disease, Retinal" also stands for "retina disease", unless that is another name as written.
    for key, names in rewordings.items():
        if (Table.LINK, key) not in votes:
            votes[Table.LINK, key] = sum((Counter(votes[Table.LINK, name]) for name in names), Counter())
    for (table, key), by_id in votes.items():
        most = max(by_id.values())
        winners = [id for id, count in by_id.items() if count == most]
        if len(winners) == 1:
            yield table, key, winners[0]
