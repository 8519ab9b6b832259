"""Brings the sources' hierarchies closer to is-a."""

from aetio.normalizer import CONDITIONS, Kind, fingerprint, normal_words
from aetio.word_lists import read_words
from scripts.vocabulary.entry import DATA, Entry, ancestors
from scripts.vocabulary.scope import NEUTRAL, QUALIFIERS

_DISEASE_ENDINGS = tuple(read_words(DATA / "disease_endings.txt"))


def settle_hierarchy(entries: dict[str, Entry]) -> None:
    _find_diseases(entries)
    for entry in entries.values():
        if entry.kind is Kind.DISEASE:
            entry.parents = {id for id in entry.parents if not _merely_shows(entry, entries[id])}
    _link_qualified_names(entries)
    _break_cycles(entries)


def _merely_shows(disease: Entry, parent: Entry) -> bool:
    """MeSH files Down syndrome under intellectual disability. A true subtype repeats its parent's noun."""
    if parent.kind is not Kind.SYMPTOM or parent.id.startswith("HP:"):
        return False
    nouns = {normal_words(name)[-1] for name in (parent.name, *parent.exact_names)} - NEUTRAL
    return nouns.isdisjoint(normal_words(disease.name))


def _link_qualified_names(entries: dict[str, Entry]) -> None:
    """Put "neonatal jaundice" under "jaundice". Only listed qualifiers count: "yellow fever" is no fever."""
    conditions = [entry for entry in entries.values() if entry.kind in CONDITIONS]
    named = {fingerprint(entry.name): entry.id for entry in reversed(conditions)}
    for entry in conditions:
        first, _, rest = entry.name.partition(" ")
        if first.lower() in QUALIFIERS and (parent := named.get(fingerprint(rest))):
            entry.parents.add(parent)


def _find_diseases(entries: dict[str, Entry]) -> None:
    """HPO calls everything a phenotype, and MeSH files Usher syndrome among the symptoms."""
    for entry in entries.values():
        endings = _DISEASE_ENDINGS if entry.id.startswith("HP:") else ("syndrome", "disease")
        noun = normal_words(entry.name.partition(" of ")[0])[-1]
        if entry.kind is Kind.SYMPTOM and noun.endswith(endings):
            entry.kind = Kind.DISEASE


def _break_cycles(entries: dict[str, Entry]) -> None:
    """Where the sources disagree on which of two concepts is the broader, believe neither."""
    looping = {id: above for id in entries if id in (above := ancestors(id, entries))}
    for id in looping:
        entries[id].parents = {parent for parent in entries[id].parents if id not in looping.get(parent, ())}
