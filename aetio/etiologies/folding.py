"""Put variants and subtypes under their parent, as a review article's table would."""

from functools import lru_cache

from aetio.extractor.lexicon import CLASSES, LESIONS
from aetio.extractor.mentions import concept_of
from aetio.extractor.names import ancestors, is_empty_word
from aetio.normalizer import Concept, default_vocabulary, normal_words

_REMEMBERED = 1 << 16


def fold(names: dict[str, str]) -> dict[str, str]:
    """For each key, given with a wording, the key of the entry that it goes under: often its own."""
    nearest = {key: _nearest(key, name) for key, name in names.items()}
    listed = {key for key in nearest.values() if concept_of(key) and not is_general(key)}
    parents = {}
    for key, near in nearest.items():
        above = ancestors(near) & listed if concept_of(near) else ()
        fitting = [parent for parent in above if _is_variant(near, parent)]
        parents[key] = min(fitting, key=lambda parent: (len(ancestors(parent)), parent), default=near)
    # A parent may itself be a variant of something that its own variant does not resemble.
    return {key: parents.get(parent, parent) for key, parent in parents.items()}


@lru_cache(_REMEMBERED)
def broader(name: str) -> Concept | None:
    return default_vocabulary().broader(name)


@lru_cache(_REMEMBERED)
def is_general(id: str) -> bool:
    """A class such as "tumors" or "heart diseases", under which a specific cause would be lost."""
    concept = default_vocabulary().concept(id)
    words = normal_words(concept.name) if concept else ()
    return all(word in CLASSES or word in LESIONS or is_empty_word(word) for word in words)


def _nearest(key: str, name: str) -> str:
    above = None if concept_of(key) else broader(name)
    return above.id if above and not is_general(above.id) and not _has_label(name) else key


@lru_cache(_REMEMBERED)
def _is_variant(id: str, parent: str) -> bool:
    """Its name is one of the parent's with more words, and they are no label: "acute pancreatitis"."""
    concept = default_vocabulary().concept(id)
    if not concept or _has_label(concept.name):
        return False
    words = set(normal_words(concept.name))
    return any(words.issuperset(normal_words(name)) for name in default_vocabulary().synonyms(parent))


def _has_label(name: str) -> bool:
    """Hepatitis A and hepatitis C, or types 1 and 2, are different diseases and each keeps its line."""
    return any(len(word) == 1 or word.isdigit() for word in normal_words(name))
