"""Find the vocabulary's names in text, for all tokens at once.

A name's fingerprint is its words' fingerprints end to end, so a rolling hash over the words can find it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Ints, bounds_of, number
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
_INVERSE = pow(_BASE, -1, 1 << 64)
_SILENT = HYPHENS | {"'s", "’s", "'", "’"}
# No name has this character, so no name runs across a word that stands for it.
_BARRIER = "\0"
_OTHER, _SYMPTOM, _DISEASE = map(ENTITY_TYPES.index, ("other", "symptom", "disease"))
_NONE = -1


def find_terms(forest: Forest) -> Terms:
    """The longest names that do not overlap, and single nouns that look medical."""
    names = _known_names()
    described = [_describe(form.text) for form in forest.forms]
    pieces, is_medical = zip(*described, strict=True) if described else ((), ())
    is_noun, is_word = forest.tags.starts_with("NN", "FW"), forest.lemmas.is_any
    form_hashes, form_shifts = _hash(pieces)
    hashes, shifts = form_hashes.take(forest.form), form_shifts.take(forest.form)
    first = np.repeat(forest.sentence_bounds[:-1], np.diff(forest.sentence_bounds))
    tokens = np.arange(len(first))

    forms, found = names.find(form_hashes)
    form_name = np.full(len(pieces), _NONE)
    form_name[forms] = found
    ends_symptom = (names.type[form_name] == _SYMPTOM).take(forest.form) & ~is_word(*NAMESAKES)
    form_name[[form for form in forms.tolist() if not _can_stand_alone(forest.forms[form].word)]] = _NONE
    # By a term's last token: its first token, and its name.
    start, name = tokens.copy(), np.where(is_noun, form_name.take(forest.form), _NONE)
    runs, ands = hashes, is_word("and").cumsum()
    for more in range(1, _LONGEST_TERM):
        runs = hashes[:-more] + shifts[:-more] * runs[1:]
        starts, found = names.find(runs)
        ends = starts + more
        is_whole = (starts >= first[ends]) & (shifts[starts] != 1) & (shifts[ends] != 1)
        # "Nausea and vomiting" is two symptoms, though "head and neck cancer" is one disease.
        fits = is_whole & ~((names.type[found] == _SYMPTOM) & (ands[ends] > ands[starts]))
        _note(start, name, ends[fits], starts[fits], found[fits])
    # The fingerprint of "X of the Y" is that of "Y X".
    ofs, is_the = np.flatnonzero(is_word("of")), np.append(is_word("the"), False)
    for left, right in ((1, 1), (2, 1), (1, 2), (2, 2), (1, 3)):
        ends = ofs + is_the[ofs + 1] + right
        of, ends = (column[ends < len(tokens)] for column in (ofs, ends))
        of, ends = (column[of - left >= first[ends]] for column in (of, ends))
        runs = np.zeros(len(of), np.uint64)
        for words in [*(of - 1 - back for back in range(left)), *(ends - back for back in range(right))]:
            runs = hashes[words] + shifts[words] * runs
        places, found = names.find(runs)
        _note(start, name, ends[places], of[places] - left, found)

    ends = np.flatnonzero((name != _NONE) | (is_noun & np.array(is_medical, np.bool_).take(forest.form)))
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
    prepositions = np.append(np.flatnonzero(forest.lemmas.is_any(*PREPOSITIONS_IN_TERMS)), len(forest.form))
    heads: Ints = np.minimum(prepositions[prepositions.searchsorted(starts + 1)], ends) - 1
    return heads


def _note(start: Ints, name: Ints, ends: Ints, starts: Ints, found: Ints) -> None:
    is_longer = starts < start[ends]
    start[ends[is_longer]], name[ends[is_longer]] = starts[is_longer], found[is_longer]


@lru_cache(1 << 18)
def _describe(text: str) -> tuple[str, bool]:
    """Its part of a name's fingerprint, and whether it looks medical."""
    word = text.rstrip()
    lower = word.lower()
    # "Heparin-induced thrombocytopenia" is a cause and its effect, so it is two terms.
    if word in _SILENT or len(word) > _LONGEST_WORD or lower in AGENTIVE:
        return "" if word in _SILENT else _BARRIER, False
    return fingerprint(lower).replace(" ", "") or _BARRIER, looks_medical(lower) and not _is_acronym(word)


@lru_cache(1 << 16)
def _can_stand_alone(name: str) -> bool:
    return len(name) > 2 and not _is_acronym(name) and not is_empty_word(name.lower())


def _is_acronym(word: str) -> bool:
    return len(word) <= 5 and sum(map(str.isupper, word)) > 1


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

    def find(self, hashes: _Hashes) -> tuple[Ints, Ints]:
        """The places of the hashes that are names, and those names."""
        possible = np.flatnonzero(self._is_possible.take((hashes >> 42).view(np.int64)))
        # A search for hashes in order stays in the processor's cache.
        possible = possible[np.argsort(hashes[possible])]
        rows = self._hashes.searchsorted(hashes[possible])
        is_name = self._hashes.take(rows, mode="clip") == hashes[possible]
        return possible[is_name], self._order[rows[is_name]]


_known_names = cache(_Names)


def _hash(strings: Sequence[str]) -> tuple[_Hashes, _Hashes]:
    """Each string's hash, and the factor for the hash of whatever is joined to its end."""
    bounds = bounds_of(list(map(len, strings))).astype(np.uint64)
    # With one character in front, the sum at each bound is that of all before it.
    characters = np.frombuffer("".join([" ", *strings]).encode("utf-32-le", "surrogatepass"), "<u4")
    # One hash runs over all the strings, and the base's inverse moves each string's part back to the start.
    sums = np.full(len(characters), _BASE, np.uint64)
    sums.cumprod(out=sums)
    sums *= characters + 1
    sums.cumsum(out=sums)
    return np.diff(sums[bounds]) * _INVERSE ** bounds[:-1], _BASE ** np.diff(bounds)
