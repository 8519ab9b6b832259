"""Which concept, if any, does each name go to?"""

import re
from collections import defaultdict
from enum import IntEnum

from aetio.normalizer import fingerprint
from scripts.vocabulary.entry import Entry, ancestors
from scripts.vocabulary.scope import changes_scope, is_acronym, is_rewording, meaning

_EPONYM = re.compile(r"[A-Z][a-z]{3,}(?:-[A-Z][a-z]+)*(?:'s)? syndrome")


class Claim(IntEnum):
    """The strongest comes first."""

    DESCRIPTOR_NAME = 0
    NAME = 1
    EXACT_SYNONYM = 2
    LOOSE_SYNONYM = 3


def choose_links(entries: dict[str, Entry]) -> dict[str, str]:
    """Fingerprint -> concept id."""
    claims: dict[str, dict[Claim, set[str]]] = defaultdict(lambda: defaultdict(set))
    doubted: set[tuple[str, str]] = set()
    for entry in entries.values():
        names = [(entry.name, Claim.DESCRIPTOR_NAME if entry.is_descriptor else Claim.NAME)]
        names += [(name, Claim.EXACT_SYNONYM) for name in entry.exact_names]
        names += [(name, Claim.LOOSE_SYNONYM) for name in entry.loose_names]
        for name, claim in names:
            if not is_acronym(name) and (key := fingerprint(name)):
                claims[key][claim].add(entry.id)
                # A doubted name still counts against other concepts' claims to it.
                if claim is Claim.LOOSE_SYNONYM and not _is_confirmed(name, entry):
                    doubted.add((key, entry.id))

    links = {}
    for key, by_claim in claims.items():
        claim = min(by_claim)
        winner = _winner(by_claim[claim], claim, entries)
        if winner and not (claim is Claim.LOOSE_SYNONYM and (key, winner) in doubted):
            links[key] = winner
    return _reworded_links(entries, links) | links


def _reworded_links(entries: dict[str, Entry], links: dict[str, str]) -> dict[str, str]:
    """So that "carcinoma of the ureter" finds "ureteral carcinoma"."""
    owners: dict[str, set[str]] = defaultdict(set)
    for entry in entries.values():
        for name in (entry.name, *entry.exact_names, *entry.loose_names):
            if " " in name and links.get(fingerprint(name)) == entry.id:
                owners[meaning(name)].add(entry.id)
    return {key: id for key, ids in owners.items() if (id := _winner(ids, Claim.EXACT_SYNONYM, entries))}


def _is_confirmed(name: str, entry: Entry) -> bool:
    """MONDO lists "acute sore throat" under Lemierre syndrome, so its word alone is not enough."""
    exact = [entry.name, *entry.exact_names]
    if any(is_rewording(name, other) for other in exact):
        return True
    if any(changes_scope(name, other) for other in exact):
        return False
    key = fingerprint(name)
    witnesses = {
        by for other, given in entry.loose_names.items() if fingerprint(other) == key for by in given
    }
    # A descriptor often lumps several eponyms, whereas a rare disease simply has more than one.
    return len(witnesses) > 1 or (not entry.is_descriptor and _EPONYM.fullmatch(name) is not None)


def _winner(ids: set[str], claim: Claim, entries: dict[str, Entry]) -> str | None:
    if len(ids) == 1:
        return next(iter(ids))
    if claim <= Claim.NAME:
        # "Amphetamine" and "Amphetamines" share a fingerprint; a text usually means the substance.
        singular, *others = sorted(ids, key=lambda id: (len(entries[id].name), id))
        if all(entries[id].name.lower() == f"{entries[singular].name.lower()}s" for id in others):
            return singular
    # The broadest claimant is true of the others too.
    return next((id for id in sorted(ids) if all(id in ancestors(o, entries) for o in ids - {id})), None)
