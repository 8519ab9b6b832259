"""What to call a thing: what the papers call it most often."""

import re
from collections import Counter
from functools import lru_cache

from aetio.normalizer.vocabulary import default_vocabulary

# A capital that is there for the sentence or the title, and not for a person or a place.
_NEEDLESS_CAPITAL = re.compile(
    r"(?<![\w-])[A-Z][a-z]{2,}\b(?!['’]|[-–][A-Z]|-like| (?i:syndrome|disease|virus))"
)


def by_frequency(names: list[str]) -> list[str]:
    """The commonest first. Of those that differ only in case, the one with the fewest capitals stands."""
    if len(set(names)) == 1:
        return names[:1]
    counts = Counter(name.lower() for name in names)
    spellings = {name.lower(): name for name in sorted(set(names))}
    return [spellings[name] for name in sorted(counts, key=lambda name: (-counts[name], name))]


@lru_cache(1 << 16)
def display_name(wording: str, concept: str | None) -> str:
    if wording.islower():
        return wording
    known = default_vocabulary().synonyms(concept) if concept else []
    tidied = _NEEDLESS_CAPITAL.sub(lambda word: word[0].lower(), wording)
    tidied = tidied.replace("Syndrome", "syndrome").replace("Disease", "disease")
    return next((name for name in known if name.lower() == wording.lower()), tidied)


def tidy_name(typed: str) -> str:
    """On one line, and without the surrogates that stand for a terminal's undecodable bytes."""
    return " ".join(typed.encode(errors="replace").decode().split())
