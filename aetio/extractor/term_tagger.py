"""Find the vocabulary's names in text, for all tokens at once.

A name's fingerprint is its words' fingerprints end to end, so a rolling hash over the words can find it.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Ints, bounds_of, number, spread
from aetio.extractor.lexicon import AGENTIVE, FINDINGS, NAMESAKES
from aetio.extractor.names import is_empty_word, looks_medical
from aetio.index.terms import ENTITY_TYPES, PREPOSITIONS_IN_TERMS, Terms
from aetio.normalizer import Kind, default_vocabulary, fingerprint
from aetio.syntax.tokens import HYPHENS
from aetio.syntax.trees import Forest

_Hashes = NDArray[np.uint64]
_LONGEST_TERM = 7
_LONGEST_WORD = 60
_BASE = 0x9E3779B97F4A7C15
_SILENT = HYPHENS | {"'s", "’s", "'", "’"}
# No name has this character, so no name runs across a word that stands for it.
_BARRIER = "\0"
_OTHER, _SYMPTOM, _DISEASE = map(ENTITY_TYPES.index, ("other", "symptom", "disease"))
_NONE = -1


def find_terms(forest: Forest) -> Terms:
    """The longest names that do not overlap, and single nouns that look medical."""
    names = _known_names()
    words = [form.word for form in forest.forms]
    pieces, is_alone_ok, is_medical = zip(*map(_describe, words), strict=True) if words else ((), (), ())
    is_noun = np.array([form.tag.startswith(("NN", "FW")) for form in forest.forms], np.bool_)
    hashes, shifts = (column[forest.form] for column in _hash(list(pieces)))
    first = np.repeat(forest.sentence_bounds[:-1], np.diff(forest.sentence_bounds))
    tokens = np.arange(len(first))

    # By a term's last token: its first token, and its name.
    start, name = tokens.copy(), names.find(hashes)
    ends_symptom = (names.type[name] == _SYMPTOM) & ~_is_word(forest, *NAMESAKES)
    name[~(is_noun & np.array(is_alone_ok, np.bool_))[forest.form]] = _NONE
    runs, ands = [(hashes, shifts)], _is_word(forest, "and").cumsum()
    for length in range(2, _LONGEST_TERM + 1):
        longer, shift = (np.roll(column, 1) for column in runs[-1])
        runs.append((longer + hashes * shift, shift * shifts))
        ends = np.flatnonzero(
            (tokens - length >= first - 1) & (shifts != 1) & (np.roll(shifts, length - 1) != 1)
        )
        found = names.find(runs[-1][0][ends])
        # "Nausea and vomiting" is two symptoms, though "head and neck cancer" is one disease.
        found[(names.type[found] == _SYMPTOM) & (ands[ends] > ands[ends - length + 1])] = _NONE
        _note(start, name, ends, ends - length + 1, found)
    # The fingerprint of "X of the Y" is that of "Y X".
    ofs, is_the = np.flatnonzero(_is_word(forest, "of")), np.append(_is_word(forest, "the"), False)
    for left, right in ((1, 1), (2, 1), (1, 2), (2, 2), (1, 3)):
        ends = ofs + is_the[ofs + 1] + right
        of, ends = (column[ends < len(tokens)] for column in (ofs, ends))
        of, ends = (column[of - left >= first[ends]] for column in (of, ends))
        (before, _), (after, shift) = runs[left - 1], runs[right - 1]
        _note(start, name, ends, of - left, names.find(after[ends] + before[of - 1] * shift[ends]))

    ends = np.flatnonzero((name != _NONE) | (is_noun & np.array(is_medical, np.bool_))[forest.form])
    next_start = np.minimum.accumulate(np.append(start[ends], len(tokens))[::-1])[::-1][1:]
    ends = ends[ends < next_start]
    types = names.type[name[ends]]
    types[ends_symptom[ends] & (types == _DISEASE)] = _SYMPTOM
    ends, types = ends[types > 0], types[types > 0]
    entities, entity = number(
        zip(types.tolist(), map(names.concept.__getitem__, name[ends].tolist()), strict=True)
    )
    return Terms(term_heads(forest, start[ends], ends + 1), start[ends], ends + 1, entity, entities)


@cache
def finding_concepts() -> frozenset[str]:
    return frozenset(concept.id for concept in map(default_vocabulary().lookup, FINDINGS) if concept)


def term_heads(forest: Forest, starts: Ints, ends: Ints) -> Ints:
    """The last word before any preposition."""
    prepositions = np.append(np.flatnonzero(_is_word(forest, *PREPOSITIONS_IN_TERMS)), len(forest.form))
    heads: Ints = np.minimum(prepositions[prepositions.searchsorted(starts + 1)], ends) - 1
    return heads


def _note(start: Ints, name: Ints, ends: Ints, starts: Ints, found: Ints) -> None:
    is_longer = (found != _NONE) & (starts < start[ends])
    start[ends[is_longer]], name[ends[is_longer]] = starts[is_longer], found[is_longer]


def _is_word(forest: Forest, *words: str) -> Flags:
    return np.array([form.lemma in words for form in forest.forms], np.bool_)[forest.form]


@lru_cache(1 << 18)
def _describe(word: str) -> tuple[str, bool, bool]:
    """Its part of a name's fingerprint, whether it can be a whole name, and whether it looks medical."""
    # "Heparin-induced thrombocytopenia" is a cause and its effect, so it is two terms.
    if word in _SILENT or len(word) > _LONGEST_WORD or word.lower() in AGENTIVE:
        return "" if word in _SILENT else _BARRIER, False, False
    lower = word.lower()
    is_acronym = len(word) <= 5 and sum(map(str.isupper, word)) > 1
    is_name = len(word) > 2 and not is_acronym and not is_empty_word(lower)
    return fingerprint(word).replace(" ", "") or _BARRIER, is_name, not is_acronym and looks_medical(lower)


class _Names:
    """Each list has a last entry for "no name", which `_NONE` indexes."""

    def __init__(self) -> None:
        vocabulary = default_vocabulary()
        keys, concepts = zip(*vocabulary.links(), strict=True)
        hashes = _hash([key.replace(" ", "") for key in keys])[0]
        self._order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[self._order]
        # Most runs of words are no name, and a table of the hashes' top bits says so faster than a search.
        self._is_possible = np.zeros(1 << 22, np.bool_)
        self._is_possible[hashes >> 42] = True
        self.concept: list[str] = [*concepts, ""]
        codes = {kind: 0 if kind is Kind.ANATOMY else ENTITY_TYPES.index(kind.value) for kind in Kind}
        type_of = {concept: codes[kind] for concept, kind in vocabulary.kinds().items()}
        findings = dict.fromkeys(finding_concepts(), _SYMPTOM)
        self.type = np.array([*map((type_of | findings).__getitem__, concepts), _OTHER])

    def find(self, hashes: _Hashes) -> Ints:
        found = np.full(len(hashes), _NONE)
        possible = np.flatnonzero(self._is_possible[hashes >> 42])
        places = np.minimum(self._hashes.searchsorted(hashes[possible]), len(self._hashes) - 1)
        found[possible] = np.where(self._hashes[places] == hashes[possible], self._order[places], _NONE)
        return found


_known_names = cache(_Names)


def _hash(strings: list[str]) -> tuple[_Hashes, _Hashes]:
    """Each string's hash, and the factor for the hash of whatever is joined to its end."""
    bounds = bounds_of(list(map(len, strings)))
    characters = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4") + np.uint64(1)
    owners, positions = spread(bounds[:-1], bounds[1:])
    lengths = np.diff(bounds)
    powers: _Hashes = np.array([1, *[_BASE] * (lengths.max(initial=0) + 1)], np.uint64).cumprod()
    sums = np.cumsum(np.append(np.uint64(0), characters * powers[positions - bounds[owners] + 1]))
    return sums[bounds[1:]] - sums[bounds[:-1]], powers[lengths]
