"""Where the words, phrases and names that a pattern lists occur in a segment."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from aetio.arrays import Column, Flags, Ints, sorted_distinct
from aetio.deadline import check_deadline
from aetio.index.accents import without_accents
from aetio.index.segment import Segment
from aetio.index.terms import PREPOSITIONS_IN_TERMS
from aetio.normalizer import default_vocabulary
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.tokens import ABBREVIATIONS, HYPHENS, split_tokens

_LOWER = frozenset(ABBREVIATIONS.split("|"))
_SAMPLE_EVERY = 1009
_SCANNED_IN_A_STEP = 200
# Few enough to stay in the processor's cache.
_SCANNED_AT_ONCE = 1 << 17
_NO_PHRASES = np.zeros((3, 0), np.int64)


class Found:
    """Single words, by their forms, and phrases: a row each for their heads, starts and ends, by head."""

    def __init__(self, segment: Segment, forms: Iterable[int], phrases: Ints = _NO_PHRASES) -> None:
        self._forms, self.phrases = segment.forms, phrases
        self._listed = np.array(sorted(set(forms)), np.int64)
        self._count = self._forms.count(self._listed)

    @cached_property
    def cost(self) -> int:
        """About as long as a step from this many tokens takes."""
        if self._count is not None:
            return self._count + len(self.phrases[0])
        tokens = self._forms.of_token
        sampled = int(self.flags.take(tokens[::_SAMPLE_EVERY]).sum())
        return (sampled + 1) * _SAMPLE_EVERY + len(tokens) // _SCANNED_IN_A_STEP

    @cached_property
    def flags(self) -> Flags:
        flags = np.zeros(len(self._forms), np.bool_)
        flags[self._listed] = True
        return flags

    def tokens(self, window: range) -> Ints:
        """In order. A phrase stands at its head."""
        if self._count is None or self._count >= len(window):
            tokens = self._scan(window)
        else:
            tokens = self._postings[slice(*self._postings.searchsorted([window.start, window.stop]))]
        if not self.phrases.size:
            return tokens
        heads = self.phrases[0]
        in_window = heads[slice(*heads.searchsorted([window.start, window.stop]))]
        return sorted_distinct(np.append(tokens, in_window))

    def _scan(self, window: range) -> Ints:
        """One word's forms are neighbours, and comparing is faster than looking up."""
        of_token, found = self._forms.of_token, [np.zeros(0, np.int64)]
        for start in window[::_SCANNED_AT_ONCE] if len(self._listed) else ():
            forms = of_token[start : min(start + _SCANNED_AT_ONCE, window.stop)]
            # An unsigned difference wraps, so one comparison tests both ends.
            near = np.flatnonzero(
                forms - forms.dtype.type(self._listed[0]) <= int(self._listed[-1] - self._listed[0])
            )
            found.append(near[self.flags.take(forms.take(near))] + start)
        return np.concatenate(found)

    @cached_property
    def _postings(self) -> Ints:
        return self._forms.tokens_with(self._listed)


class LookUp:
    def __init__(self, segment: Segment) -> None:
        self._segment = segment
        self._found: dict[tuple[str, frozenset[str]], Found] = {}
        self._words: dict[tuple[str, str], Found] = {}

    def find(self, field: str, values: frozenset[str]) -> Found:
        if (field, values) not in self._found:
            self._found[field, values] = self._find(field, values)
        return self._found[field, values]

    def _find(self, field: str, values: frozenset[str]) -> Found:
        forms, phrases = [], []
        for value in values:
            check_deadline()
            # Another parser's tokenizer may have left whole what ours splits.
            forms += [] if " " in value else self._forms(field, value)
            if len(words := words_of(value)) > 1:
                phrases.append(self._phrase(field, words))
            if field == "name" and (concept := _concept(value)):
                phrases.append(self._segment.document_concepts.spans_of(concept))
        if not phrases:
            return Found(self._segment, forms)
        table = np.hstack(phrases)
        # Of those with one head, the longest is first.
        return Found(self._segment, forms, table[:, np.lexsort([table[1] - table[2], table[0]])])

    def _forms(self, field: str, word: str) -> list[int]:
        forms, found = self._segment.forms, []
        plain = _spellings(word)
        for spelling in plain.union(*(forms.accented.get(spelling, ()) for spelling in plain)):
            found += (
                []
                if field == "word"
                else forms.with_lemma(lemmatize(spelling, "NNS") if field == "name" else spelling)
            )
            found += [] if field == "lemma" else forms.with_word(spelling)
        return found

    def _word(self, field: str, word: str) -> Found:
        if (field, word) not in self._words:
            self._words[field, word] = Found(self._segment, self._forms(field, word))
        return self._words[field, word]

    def _phrase(self, field: str, words: tuple[str, ...]) -> Ints:
        segment, of_token = self._segment, self._segment.forms.of_token
        parts = []
        for word in words:
            parts.append(self._word(field, word))
            if not parts[-1].cost:
                return _NO_PHRASES
        rarest = min(range(len(parts)), key=lambda place: parts[place].cost)
        starts = parts[rarest].tokens(range(len(of_token))) - rarest
        starts = starts[(starts >= 0) & (starts + len(parts) <= len(of_token))]
        for place, part in enumerate(parts):
            if place != rarest and len(starts):
                starts = starts[part.flags.take(of_token.take(starts + place))]
        ends = starts + len(parts)
        is_whole = ends <= segment.sentence_bounds[segment.sentence_of(starts) + 1]
        return np.array([phrase_heads(segment.head_step, starts, words), starts, ends])[:, is_whole]


def phrase_heads(head_steps: Column, starts: Ints, words: Sequence[str]) -> Ints:
    """For each occurrence, the last word before any preposition that does not hang from another of them."""
    last = next((at for at, word in enumerate(words[1:]) if word in PREPOSITIONS_IN_TERMS), len(words) - 1)
    heads = starts + last
    for at in range(last + 1):
        above = at + head_steps.take(starts + at).astype(np.int64)
        heads = np.where((above == at) | (above < 0) | (above >= len(words)), starts + at, heads)
    return heads


@lru_cache(1 << 12)
def words_of(value: str) -> tuple[str, ...]:
    """The tokenizer keeps the period of "S. aureus" or "St. John" only after a capital."""
    cased = re.sub(
        r"\b[a-z]{1,4}(?=\. )", lambda word: word[0] if word[0] in _LOWER else word[0].title(), value
    )
    return tuple(token.rstrip().lower() for token in split_tokens(cased))


@lru_cache(1 << 12)
def _spellings(word: str) -> set[str]:
    """Keyboards and typesetters differ in apostrophes, hyphens and accents."""
    plain = without_accents(word).replace("’", "'")
    return {word, plain, plain.replace("'", "’"), *(plain.replace("-", hyphen) for hyphen in HYPHENS)}


@lru_cache(1 << 12)
def _concept(name: str) -> str | None:
    concept = default_vocabulary().lookup(name)
    return concept.id if concept else None
