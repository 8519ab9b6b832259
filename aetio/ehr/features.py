"""A case as the baselines see it: features that are there or not, each with the entry that it comes from."""

from collections.abc import Iterable
from functools import lru_cache

from aetio.ehr import icd
from aetio.ehr.causes import Link
from aetio.ehr.terms import Term
from aetio.ehr.visits import Case

_LONG_STAYS = (3, 7, 14)
_MOST_CAUSES = 3


def features_of(case: Case, links: Iterable[Link]) -> dict[str, str]:
    """Agent files store the keys, so a change to them needs a migration."""
    visit = case.visit
    features = {f"setting {visit.setting}": visit.setting}
    features |= {f"sex {visit.sex}": f"{visit.sex} sex"} if visit.sex else {}
    features |= {f"age {int(visit.age.split()[0]) // 10 * 10}": f"age {visit.age}"} if visit.age else {}
    features |= {f"stay {days}": "the length of the stay" for days in _LONG_STAYS if visit.days >= days}
    for term in reversed(case.earlier):
        features |= {f"earlier {key}": f"earlier {term.wording}" for key in _keys(term)}
    for term in reversed(visit.terms):
        features |= dict.fromkeys(_keys(term), term.wording)
    for count, link in enumerate(links, 1):
        features[f"cause {link.cause.concept}"] = link.entry
        features.setdefault(f"causes {min(count, _MOST_CAUSES)}", link.entry)
    return features


@lru_cache(1 << 18)
def _keys(term: Term) -> list[str]:
    """Groups and concepts carry over from one code system to another."""
    keys = [f"concept {concept.id}" for concept in term.concepts]
    if term.code and (term.name or term.system in icd.SYSTEMS):
        keys.append(f"{term.system} {term.code}")
    elif term.name and not keys:
        keys.append(f"{term.kind} {term.name.lower()}")
    if term.system in ("icd9cm", "icd10cm"):
        keys += [f"{term.system} {term.code[:3]}", *([f"ccs {term.group}"] if term.group else [])]
    return keys
