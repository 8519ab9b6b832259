"""What `<>` makes of a word: its whole noun phrase, for all matches at once.

Unlike the extractor's phrases, these keep every modifier and know nothing of causes.
"""

import numpy as np

from aetio.arrays import Column, Flags, Ints, run_starts
from aetio.index.segment import Segment
from aetio.patterns.pattern import Arcs
from aetio.patterns.steps import take_step
from aetio.syntax.content_tree import LABELS

_LONGEST_PART = 12
_OPENING_TAGS = frozenset(["NN*", "JJ*", "VBN", "VBG", "FW", "CD", "AFX", "RB*"])
_JOINING_TAGS = frozenset(["HYPH", "POS"])
_VERB_TAGS = frozenset(["VB", "VBD", "VBN", "VBP", "VBZ"])
_PREPOSITION_TAGS = frozenset(["IN"])
_LABEL_TAGS = frozenset(["NN*", "CD"])
_MODIFIERS = ("det", "amod", "compound", "nummod", "nmod", "poss", "advmod", "npadvmod", "nmod:poss")
_OF = Arcs(frozenset([LABELS["nmod_of"]]))


class NounPhrases:
    """Each keeps from its entry in `lowest` to that in `highest`, the end being excluded."""

    def __init__(self, segment: Segment, lowest: Ints, highest: Ints) -> None:
        self._segment, self._lowest, self._highest = segment, lowest, highest

    def heads(self, tokens: Ints) -> Ints:
        """The noun that each word stands before: "infection" for the "a" of "a viral infection"."""
        segment = self._segment
        is_modifier = np.array([label in _MODIFIERS for label in segment.labels], np.bool_)
        for _ in range(4):
            above = self._above(tokens)
            climbs = is_modifier.take(segment.label.take(tokens)) & (tokens < above) & (above < self._highest)
            tokens = np.where(climbs, above, tokens)
        return tokens

    def spans(self, heads: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """They hold the given spans, which hold the heads."""
        starts, ends = starts.copy(), ends.copy()
        places = np.flatnonzero(~self._is(_VERB_TAGS, self._tags(heads)))
        self._move_starts(places, starts, ends)
        self._move_ends(places, starts, ends)
        heads = heads[places]
        for _ in range(2):
            places, heads = self._nouns_after_of(places, heads, ends)
            ends[places] = heads + 1
            self._move_ends(places, starts, ends)
        return starts, ends

    def _nouns_after_of(self, places: Ints, heads: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The phrases that go on with "of", and the nearest noun that it brings to each."""
        places, heads = (column[ends[places] < self._highest[places]] for column in (places, heads))
        goes_on = self._is(_PREPOSITION_TAGS, self._tags(ends[places]))
        nouns, owners = take_step(self._segment, heads[goes_on], _OF)
        places = places[goes_on][owners]
        fits = (ends[places] < nouns) & (
            nouns < np.minimum(ends[places] + _LONGEST_PART, self._highest[places])
        )
        is_nearest = run_starts(places[fits])
        return places[fits][is_nearest], nouns[fits][is_nearest]

    def _move_starts(self, places: Ints, starts: Ints, ends: Ints) -> None:
        tokens = starts[places] - 1
        for _ in range(_LONGEST_PART):
            is_inside = tokens >= self._lowest[places]
            places, tokens = places[is_inside], tokens[is_inside]
            if not len(places):
                break
            above, tags = self._above(tokens), self._tags(tokens)
            opens = self._is(_OPENING_TAGS, tags) & (tokens < above) & (above < ends[places])
            starts[places[opens]] = tokens[opens]
            goes_on = opens | self._is(_JOINING_TAGS, tags)
            places, tokens = places[goes_on], tokens[goes_on] - 1

    def _move_ends(self, places: Ints, starts: Ints, ends: Ints) -> None:
        """Past the "B" of "hepatitis B" and the "-19" of "COVID-19"."""
        tokens = ends[places]
        for _ in range(3):
            is_inside = tokens < self._highest[places]
            places, tokens = places[is_inside], tokens[is_inside]
            if not len(places):
                break
            above, tags = self._above(tokens), self._tags(tokens)
            closes = self._is(_LABEL_TAGS, tags) & (starts[places] <= above) & (above < tokens)
            ends[places[closes]] = tokens[closes] + 1
            goes_on = closes | self._is(_JOINING_TAGS, tags)
            places, tokens = places[goes_on], tokens[goes_on] + 1

    def _above(self, tokens: Ints) -> Ints:
        above: Ints = tokens + self._segment.head_step.take(tokens)
        return above

    def _tags(self, tokens: Ints) -> Column:
        return self._segment.forms.tag.take(self._segment.forms.of_token.take(tokens))

    def _is(self, wanted: frozenset[str], tags: Column) -> Flags:
        return self._segment.forms.tag_flags(wanted).take(tags)
