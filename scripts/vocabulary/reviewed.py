"""Our own additions to the sources."""

from aetio.normalizer import CONDITIONS, Kind, fingerprint
from aetio.word_lists import read_rows
from scripts.vocabulary.entry import DATA, Entry
from scripts.vocabulary.scope import is_acronym

_ADDITIONS = read_rows(DATA / "additions.tsv")
_SYNONYMS = read_rows(DATA / "synonyms.tsv")
_ADDED_SYNONYMS = [names for _, *names in _ADDITIONS]
_SYMPTOMS = [row[0] for row in read_rows(DATA / "symptoms.txt")]


def apply_reviewed(entries: dict[str, Entry], rows: list[list[str]] = _SYNONYMS) -> None:
    """Call after each source, so that the next one's "cirrhosis" joins "liver cirrhosis"."""
    named = _named(entries)
    moved: dict[str, str] = {}
    for row in rows:
        names = [name for name in row if not is_acronym(name)]
        owners = {entry.id: entry for name in names if (entry := named.get(fingerprint(name)))}
        if not owners:
            continue
        entry, *others = sorted(owners.values(), key=lambda entry: not entry.is_descriptor)
        for other in others:
            print(f"{names[0]}: {other.id} {other.name} joins {entry.id} {entry.name}")
            _absorb(entry, entries.pop(other.id))
            moved[other.id] = entry.id
        entry.exact_names = list(dict.fromkeys([*names, entry.name, *entry.exact_names]))
        entry.name = names[0]
        entry.acronyms |= {name.removesuffix("s") for name in row if is_acronym(name)}
    for entry in entries.values():
        entry.parents = {moved.get(id, id) for id in entry.parents} - {entry.id}
    for name in _SYMPTOMS:
        if symptom := named.get(fingerprint(name)):
            symptom.kind = Kind.SYMPTOM


def add_missing(entries: dict[str, Entry]) -> None:
    """Give an id of our own to each everyday diagnosis that no source has apart from its parent."""
    named = _named(entries)
    for parent_names, name, *_ in _ADDITIONS:
        parents = [named[fingerprint(parent)] for parent in parent_names.split("|")]
        if (entry := named.get(fingerprint(name))) is None or entry in parents:
            entry = Entry(f"AETIO:{name.lower().replace(' ', '-')}", name, parents[0].kind)
            entries[entry.id] = named[fingerprint(name)] = entry
        entry.parents |= {parent.id for parent in parents} - {entry.id}
    apply_reviewed(entries, _ADDED_SYNONYMS)


def check_reviewed(links: dict[str, str]) -> None:
    """Stop if newer sources have made a row stale."""
    stale = []
    for names in (*_SYNONYMS, *_ADDED_SYNONYMS, *([name] for name in _SYMPTOMS)):
        ids = {name: links.get(fingerprint(name)) for name in names if not is_acronym(name)}
        if None in ids.values() or len(set(ids.values())) > 1:
            stale.append(str(ids))
    if stale:
        raise SystemExit("\n".join([f"Each of these rows in {DATA} should link to one concept:", *stale]))


def _named(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Of several claimants, a condition comes before other kinds, and an earlier source before a later."""
    ordered = sorted(entries.values(), key=lambda entry: entry.kind not in CONDITIONS)[::-1]
    named = {fingerprint(name): entry for entry in ordered for name in entry.exact_names}
    return named | {fingerprint(entry.name): entry for entry in ordered}


def _absorb(entry: Entry, other: Entry) -> None:
    entry.exact_names += [other.name, *other.exact_names]
    entry.loose_names = other.loose_names | entry.loose_names
    entry.places |= other.places
    # One hierarchy a concept, as for the ontologies' own equivalents.
    if entry.id.partition(":")[0] == other.id.partition(":")[0]:
        entry.parents |= other.parents
