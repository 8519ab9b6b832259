"""Our own additions to the sources."""

from aetio.normalizer import CONDITIONS, Kind, fingerprint
from aetio.word_lists import read_rows
from scripts.vocabulary.entry import DATA, Entry

_SYNONYMS = read_rows(DATA / "synonyms.tsv")
_SYMPTOMS = [row[0] for row in read_rows(DATA / "symptoms.txt")]


def apply_reviewed(entries: dict[str, Entry]) -> None:
    """Call after each source, so that the next one's "cirrhosis" joins "liver cirrhosis"."""
    conditions = [entry for entry in reversed(entries.values()) if entry.kind in CONDITIONS]
    named = {fingerprint(name): entry for entry in conditions for name in entry.exact_names}
    named |= {fingerprint(entry.name): entry for entry in conditions}
    for name, *synonyms in _SYNONYMS:
        if entry := named.get(fingerprint(name)):
            entry.exact_names += [synonym for synonym in synonyms if synonym not in entry.exact_names]
    for name in _SYMPTOMS:
        if entry := named.get(fingerprint(name)):
            entry.kind = Kind.SYMPTOM


def check_reviewed(links: dict[str, str]) -> None:
    """Stop if newer sources have made a row stale."""
    for names in (*_SYNONYMS, *([name] for name in _SYMPTOMS)):
        ids = {name: links.get(fingerprint(name)) for name in names}
        if None in ids.values() or len(set(ids.values())) > 1:
            raise SystemExit(f"These names should link to one concept: {ids}. Update their row in {DATA}.")
