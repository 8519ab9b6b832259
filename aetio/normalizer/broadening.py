"""What a long name is a kind of: "inoperable pancreatic head cancer" is a pancreatic cancer."""

from collections.abc import Callable, Iterator

from aetio.normalizer.concept import CONDITIONS, Concept, Kind
from aetio.normalizer.fingerprints import Words, join_words
from aetio.normalizer.modifiers import ROLES

_SKIPPABLE = ROLES["narrowing"] | ROLES["part"] | ROLES["side"]
_LABELS = frozenset(["type", "stage", "grade"])
_MOST_WORDS = 10


def find_broader(
    words: Words, linked: Callable[[str], Concept | None], category: Callable[[str], str]
) -> Concept | None:
    """`words` are reworded, and `linked` takes a fingerprint."""
    words = _without_tail(words)
    if not words or len(words) > _MOST_WORDS:
        return None
    site, phrase = _site_and_phrase(words)
    rest, last = phrase[:-1] + site, phrase[-1]
    roles = [role for role in ("after infection", "after drug", "after condition") if last in ROLES[role]]
    found = _best(site, phrase, linked)
    # The last word alone ("infection") says less than what stands before it ("dengue").
    if roles and rest and (found is None or found == linked(last)):
        before = _best((), rest, linked)
        if before and (
            f"after {category(before.id)}" in roles
            or (before.kind in CONDITIONS and "after condition" in roles)
        ):
            return before
    return found


def _without_tail(words: Words) -> Words:
    for at in range(1, len(words)):
        is_label = words[at] in _LABELS and 1 < len(words) - at <= 3 and len(words[-1]) <= 2
        # In "drug induced hepatitis" the participle links nothing.
        is_link = words[at] in ROLES["link"] and (
            not words[at].endswith(("ed", "ary")) or words[at + 1 : at + 2] in (("by",), ("with",), ("to",))
        )
        if is_label or is_link:
            return words[:at]
    return words


def _site_and_phrase(words: Words) -> tuple[Words, Words]:
    """ "Carcinoma of head of pancreas" gives "pancreas head" and "carcinoma"."""
    phrase, *sites = " ".join(words).split(" of ")
    return tuple(" ".join(reversed(sites)).split()), tuple(phrase.split())


def _best(site: Words, phrase: Words, linked: Callable[[str], Concept | None]) -> Concept | None:
    for kept, dropped in sorted(_shortenings(site, phrase), key=lambda shortening: -len(shortening[0])):
        if (concept := linked(join_words(kept))) and _is_broader(concept, kept, dropped):
            return concept
    return None


def _shortenings(site: Words, phrase: Words) -> Iterator[tuple[Words, Words]]:
    """The words kept, which always include the last, and the words dropped."""
    words = site + phrase
    for start in range(len(words)):
        yield words[start:], words[:start]
        # Not any word can be skipped: "pulmonary vein stenosis" is no pulmonary stenosis.
        for gap in range(start + 1, len(words) - 1):
            for end in range(gap + 1, len(words)):
                if words[end - 1] not in _SKIPPABLE and not (gap <= len(site) < end and start < len(site)):
                    break
                yield words[start:gap] + words[end:], words[:start] + words[gap:end]


def _is_broader(concept: Concept, kept: Words, dropped: Words) -> bool:
    if concept.kind is Kind.ANATOMY or (len(kept) == 1 and kept[0] in ROLES["empty"]):
        return False
    if ROLES["narrowing"].issuperset(dropped):
        return True
    if any(word in ROLES["denying"] or _is_imitation(word) for word in dropped):
        return False
    if concept.kind in (Kind.CHEMICAL, Kind.ORGANISM):
        # "Low sodium" is no sodium.
        return dropped[-1] == "dose"
    if kept[0] in ROLES["part"]:
        return dropped[-1] in _SKIPPABLE - ROLES["part"]
    is_fragile = kept[-1] in ROLES["fragile"] and (len(kept) == 1 or kept[:-1] in (("artery",), ("vein",)))
    return not is_fragile or dropped[-1] in ("induced", "associated", "related")


def _is_imitation(word: str) -> bool:
    return word.startswith("pseudo") and not word.startswith("pseudomona")
