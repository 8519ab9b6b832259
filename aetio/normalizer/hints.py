"""Concepts that a name points to without looking like them."""

from collections import Counter
from collections.abc import Iterator

from aetio.normalizer.concept import Concept
from aetio.normalizer.fingerprints import Words
from aetio.normalizer.modifiers import ROLES
from aetio.normalizer.vocabulary import Vocabulary, default_vocabulary

HINTS = ("bundled synonym", "bundled broader", "bundled parent", "broader", "disease of the site")


def find_hints(name: str, words: Words, vocabulary: Vocabulary) -> dict[str, set[str]]:
    """Concept id -> the hints for it. The bundled synonyms help with any other vocabulary."""
    hints: dict[str, set[str]] = {}
    for hint, concept in _hints(name, words, vocabulary):
        if concept:
            hints.setdefault(concept.id, set()).add(hint)
    return hints


def _hints(name: str, words: Words, vocabulary: Vocabulary) -> Iterator[tuple[str, Concept | None]]:
    bundled = default_vocabulary()
    same = bundled.lookup(name)
    if near := same or bundled.broader(name):
        counterpart = _counterpart(near.id, vocabulary)
        yield "bundled synonym" if same else "bundled broader", counterpart
        if counterpart is None:
            for parent in bundled.parents(near.id):
                yield "bundled parent", _counterpart(parent, vocabulary)
    yield "broader", near if vocabulary is bundled else vocabulary.broader(name)
    site = [word for word in words if word not in ROLES["harm"] and word not in ("of", "in", "to")]
    if site and not ROLES["harm"].isdisjoint(words):
        yield "disease of the site", vocabulary.broader(" ".join([*site, "disease"]))


def _counterpart(id: str, vocabulary: Vocabulary) -> Concept | None:
    """The concept with a bundled concept's id, or else with most of its names."""
    if concept := vocabulary.concept(id):
        return concept
    named = Counter(filter(None, map(vocabulary.lookup, default_vocabulary().synonyms(id))))
    return max(named, key=named.__getitem__, default=None)
