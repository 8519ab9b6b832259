"""The MeSH records that we keep, with their names in natural order."""

import re
from collections.abc import Iterator

from aetio.normalizer import CONDITIONS, Kind, fingerprint, normal_words
from aetio.word_lists import read_rows
from scripts.vocabulary.entry import DATA, Entry
from scripts.vocabulary.sources import Sources, Term

_BRANCHES = [(branch, Kind(kind)) for branch, kind, _ in read_rows(DATA / "branches.tsv")]
# MeSH does not mark drugs. Their generic names are one or two plain words, unlike those of the
# proteins, reagents and trade names that make up most supplementary chemicals.
_GENERIC_NAME = re.compile(r"[a-z]{6,}(?: [a-z]{3,})?")
_CAPITALISED_DRUG = re.compile(r"[A-Z][a-z]{3,}(?:mab|nib|vir|cept|stat|tide|parib|ciclib|lisib|flozin)")
# MeSH has "Imatinib Mesylate" but no "imatinib".
_SALT = re.compile(
    r"(\w{7,}(?<!ium)(?<!ous)(?<!ic)(?<!yl)) (?:(?:Di)?[Hh]ydrochloride|Mesylate|Besylate|Maleate|Fumarate"
    r"|Tartrate|Succinate|Citrate|Sodium|Calcium|Potassium|Hydrobromide|Bromide|Xinafoate|Palmitate|Furoate)"
)
_LIST = re.compile(r", (?:and|or|with|without) |, .*, .* and |, [^,]*\d$")


def mesh_entries(sources: Sources) -> dict[str, Entry]:
    descriptors = {entry.id: entry for entry in _descriptors(sources.descriptors)}
    return descriptors | {entry.id: entry for entry in _supplements(sources.supplements, descriptors)}


def natural_order(name: str, synonyms: tuple[str, ...] = ()) -> str:
    """Turn "Jaundice, Obstructive" round, in the order that a synonym attests if there is one."""
    if ", " not in name:
        return name
    turned = " ".join(reversed(name.split(", ")))
    words = sorted(normal_words(name))
    attested = [other for other in synonyms if ", " not in other and sorted(normal_words(other)) == words]
    if attested:
        return (
            turned if turned in attested else min(attested, key=lambda other: abs(len(other) - len(turned)))
        )
    is_list = _LIST.search(name) and not re.search(r", Type \d+$", name)
    return name if is_list else turned


def _entry(term: Term, kind: Kind, synonyms: tuple[str, ...]) -> Entry:
    # Names that were in natural order all along come first, since the first spelling is the one shown.
    names = [natural_order(name) for name in sorted(synonyms, key=lambda name: ", " in name)]
    return Entry(term.id, natural_order(term.name, synonyms), kind, names)


def _descriptors(terms: list[Term]) -> Iterator[Entry]:
    kinds = {term.id: kind for term in terms if (kind := _kind(term))}
    at_place = {place: term.id for term in terms if term.id in kinds for place in term.places}
    for term in terms:
        if term.id in kinds:
            entry = _entry(term, kinds[term.id], term.synonyms)
            entry.places = set(term.places)
            if entry.kind is Kind.CHEMICAL and (salt := _SALT.fullmatch(term.name)):
                entry.exact_names.append(salt[1])
            above = (place.rpartition(".")[0] for place in term.places)
            entry.parents = {at_place[place] for place in above if place in at_place}
            yield entry


def _kind(term: Term) -> Kind | None:
    for branch, kind in _BRANCHES:
        if any(place.startswith(branch) for place in term.places):
            return kind
    return None


def _supplements(terms: list[Term], descriptors: dict[str, Entry]) -> Iterator[Entry]:
    # The wheel's supplementary concepts are older than its descriptors; some have been promoted since.
    taken = {fingerprint(name) for entry in descriptors.values() for name in (entry.name, *entry.exact_names)}
    for term in terms:
        headings = [descriptors[id] for place in term.places if (id := f"MESH:{place}") in descriptors]
        kinds = {heading.kind for heading in headings}
        if not kinds.isdisjoint(CONDITIONS):
            entry = _entry(term, Kind.DISEASE, term.synonyms)
            if len(headings) == 1:
                entry.places = set(headings[0].places)
            # A heading is often a feature of the disease. It is a parent when the name repeats it.
            words = set(normal_words(entry.name))
            if (
                len(headings) == 1
                and words > set(normal_words(headings[0].name))
                and words.isdisjoint(("and", "with"))
            ):
                entry.parents = {headings[0].id}
        elif Kind.CHEMICAL in kinds and _is_drug_name(term.name):
            entry = _entry(term, Kind.CHEMICAL, tuple(filter(_is_drug_name, term.synonyms)))
            entry.places = {place for heading in headings for place in heading.places}
        else:
            continue
        if fingerprint(entry.name) not in taken:
            yield entry


def _is_drug_name(name: str) -> bool:
    return bool(_GENERIC_NAME.fullmatch(name) or _CAPITALISED_DRUG.fullmatch(name))
