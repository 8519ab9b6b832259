"""Which MONDO and HPO terms are concepts that we already have?"""

from collections import Counter, defaultdict
from functools import cache

from aetio.normalizer import CONDITIONS, Kind
from scripts.vocabulary.entry import Entry
from scripts.vocabulary.mesh import natural_order
from scripts.vocabulary.scope import changes_scope, is_acronym, meaning
from scripts.vocabulary.sources import Term


def add_ontology(entries: dict[str, Entry], terms: list[Term]) -> None:
    """Give each term's names to its equivalent entry, or make it an entry of its own."""
    same = _equivalents(entries, terms)
    ids = {term.id: same.get(term.id, term.id) for term in terms}
    parents = {term.id: term.places for term in terms}

    @cache
    def lineage(id: str) -> frozenset[str]:
        return frozenset([id]).union(*map(lineage, parents.get(id, ())))

    for term in terms:
        ontology = term.id.partition(":")[0]
        is_mondo = ontology == "MONDO"
        name = natural_order(term.name, term.synonyms)
        if term.id not in same:
            entries[term.id] = Entry(term.id, name, Kind.DISEASE if is_mondo else Kind.SYMPTOM)
        entry = entries[ids[term.id]]
        entry.exact_names += [name, term.name]
        entry.places |= lineage(term.id)
        for synonym in term.synonyms:
            # Commas and brackets mark catalogue forms, which nobody writes in a sentence.
            if set(synonym).isdisjoint(",;([\t"):
                entry.loose_names.setdefault(synonym, set()).add(ontology)
        if is_mondo:
            entry.mondo_name = term.name
            if ", " in entry.name and ", " not in name:
                entry.exact_names.append(entry.name)
                entry.name = name
        # One hierarchy a concept: chaining two gives nonsense, as HPO has jaundice under cholestasis.
        if term.id not in same or (is_mondo and not entry.is_descriptor):
            entry.parents |= {ids[parent] for parent in term.places if parent in ids} - {entry.id}


def _equivalents(entries: dict[str, Entry], terms: list[Term]) -> dict[str, str]:
    conditions = {id: entry for id, entry in entries.items() if entry.kind in CONDITIONS}
    named: dict[str, set[str]] = defaultdict(set)
    preferred: dict[str, str] = {}
    for entry in conditions.values():
        preferred.setdefault(meaning(entry.name), entry.id)
        for name in (entry.name, *entry.exact_names):
            if not is_acronym(name):
                named[meaning(name)].add(entry.id)

    same: dict[str, str] = {}
    for term in terms:
        key = meaning(natural_order(term.name, term.synonyms))
        owners = {preferred[key]} if key in preferred else named.get(key, set())
        if len(owners) == 1:
            (same[term.id],) = owners

    # A cross-reference may point to a broader record. It counts only if no other term has that record,
    # the two share a name, and neither name is the other plus a qualifier.
    taken = set(same.values())
    proposed: dict[str, str] = {}
    for term in terms:
        sharing = {id for name in term.synonyms for id in named.get(meaning(name), ())}
        targets = sharing.intersection(term.mesh_ids) - taken
        if term.id not in same and len(targets) == 1:
            entry = conditions[targets.pop()]
            if not changes_scope(term.name, entry.name):
                proposed[term.id] = entry.id
    claims = Counter(proposed.values())
    return same | {term: id for term, id in proposed.items() if claims[id] == 1}
