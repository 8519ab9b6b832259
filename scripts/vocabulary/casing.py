"""Title Case to the case that a name has inside a sentence."""

import re
from collections import Counter

from aetio.normalizer import Kind
from scripts.vocabulary.entry import Entry
from scripts.vocabulary.sources import Sources

_WORD = re.compile(r"[^\W\d_]+")
_POSSESSOR = re.compile(r"\b([A-Z][a-z]+)(?:'s\b|(?<=s)' )")
_SPECIES = re.compile(r"([A-Z][a-z]+) (?![a-z]*virus|phage)[a-z]+")
_EPONYM_ENDING = re.compile(r"(?:[ -][A-Z][a-z]+)* [Ss]yndrome")


class Casing:
    """Learns proper nouns from MONDO and HPO, which capitalise only those (and HPO the first word)."""

    def __init__(self, sources: Sources) -> None:
        self._uses: Counter[str] = Counter()
        for term in sources.mondo:
            self._uses.update(_WORD.findall(term.name))
        for term in sources.hpo:
            self._uses.update(_WORD.findall(term.name)[1:])
        # Synonyms are often in Title Case, so only their lower-case words are evidence.
        terms = (*sources.mondo, *sources.hpo, *sources.descriptors)
        synonyms = " | ".join(name for term in terms for name in term.synonyms)
        self._seen_lower = {word for word in _WORD.findall(synonyms) if word.islower()}
        organisms = (term for term in sources.descriptors if any(p.startswith("B") for p in term.places))
        self._genera = {species[1] for term in organisms if (species := _SPECIES.fullmatch(term.name))}
        self._possessors = set(_POSSESSOR.findall(synonyms))

    def fit(self, name: str, entry: Entry) -> str:
        in_mondo = set(_WORD.findall(entry.mondo_name))

        def fitted(match: re.Match[str]) -> str:
            word = match[0]
            is_symbol = len(word) == 1 or not word[1:].islower()
            if is_symbol or word.islower() or word in in_mondo:
                return word
            return word if word.lower() not in in_mondo and self._is_proper(match, entry) else word.lower()

        return _WORD.sub(fitted, name)

    def _is_proper(self, match: re.Match[str], entry: Entry) -> bool:
        word = match[0]
        if word in self._genera:
            return True
        capital, lower = self._uses[word], self._uses[word.lower()]
        if capital or lower:
            return capital > lower
        if word in self._possessors:
            return True
        if word.lower() in self._seen_lower:
            return False
        if entry.kind is Kind.ORGANISM:
            is_english_plural = word.endswith("s") and not word.endswith(
                ("us", "is", "as", "ales", "etes", "des", "ces")
            )
            return match.start() == 0 and not is_english_plural
        return _EPONYM_ENDING.match(match.string, match.end()) is not None
