"""Concepts that a name points to without looking like them."""

from collections import Counter
from collections.abc import Iterator

from aetio.normalizer.concept import Concept
from aetio.normalizer.fingerprints import Words
from aetio.normalizer.likeness import specific
from aetio.normalizer.modifiers import ROLES
from aetio.normalizer.substitutes import substitutes
from aetio.normalizer.vocabulary import Vocabulary, default_vocabulary

HINTS = (
    "bundled synonym",
    "bundled broader",
    "bundled ancestor",
    "broader",
    "disease of the site",
    "substitute",
    "disease of a word",
    "span",
)
_MOST_LEVELS = 3
_MOST_WORDS = 10

#: A hint, the concept that it points to, and its strength.
_Hint = tuple[str, Concept | None, float]


def find_hints(name: str, words: Words, vocabulary: Vocabulary) -> dict[str, dict[str, float]]:
    """Concept id -> the strength of each hint. The bundled synonyms help with any other vocabulary."""
    hints: dict[str, dict[str, float]] = {}
    for hint, concept, strength in (*_from_name(name, vocabulary), *_from_words(words, vocabulary)):
        if concept:
            found = hints.setdefault(concept.id, {})
            found[hint] = max(strength, found.get(hint, 0))
    return hints


def _from_name(name: str, vocabulary: Vocabulary) -> Iterator[_Hint]:
    bundled = default_vocabulary()
    same = bundled.lookup(name)
    if near := same or bundled.broader(name):
        counterpart = _counterpart(near.id, vocabulary)
        yield "bundled synonym" if same else "bundled broader", counterpart, 1
        if counterpart is None:
            yield from _nearest_ancestors(near.id, vocabulary)
    yield "broader", near if vocabulary is bundled else vocabulary.broader(name), 1


def _nearest_ancestors(id: str, vocabulary: Vocabulary) -> list[_Hint]:
    ids = [id]
    for level in range(1, _MOST_LEVELS + 1):
        ids = sorted({parent for child in ids for parent in default_vocabulary().parents(child)})
        if found := [concept for parent in ids if (concept := _counterpart(parent, vocabulary))]:
            return [("bundled ancestor", concept, 1 / level) for concept in found]
    return []


def _from_words(words: Words, vocabulary: Vocabulary) -> Iterator[_Hint]:
    def named(*others: str) -> Concept | None:
        name = " ".join(others)
        if (concept := vocabulary.lookup(name)) or vocabulary is default_vocabulary():
            return concept
        bundled = default_vocabulary().lookup(name)
        return bundled and _counterpart(bundled.id, vocabulary)

    if len(words) > _MOST_WORDS:
        return
    site = specific(words)
    if site and not ROLES["harm"].isdisjoint(words):
        disease = named(*site, "disease") or vocabulary.broader(" ".join([*site, "disease"]))
        yield "disease of the site", disease, 1
    for at, word in enumerate(words):
        others = substitutes(word)
        for other, strength in others.items():
            yield "substitute", named(*words[:at], other, *words[at + 1 :]), strength
        if word in site:
            for other, strength in (others | {word: 1}).items():
                yield "disease of a word", named(other, "disease"), strength
        for end in range(at + 1, len(words) + 1):
            if specific(words[at:end]):
                yield "span", named(*words[at:end]), (end - at) / len(words)


def _counterpart(id: str, vocabulary: Vocabulary) -> Concept | None:
    """The concept with a bundled concept's id, or else with most of its names."""
    if concept := vocabulary.concept(id):
        return concept
    named = Counter(filter(None, map(vocabulary.lookup, default_vocabulary().synonyms(id))))
    return max(named, key=named.__getitem__, default=None)
