"""What `<>` makes of a word: its whole noun phrase, for all matches at once.

Unlike the extractor's phrases, these keep every modifier and know nothing of causes.
"""

import numpy as np

from aetio.arrays import Flags, Ints
from aetio.index.segment import Segment
from aetio.patterns.pattern import Arcs
from aetio.patterns.steps import take_step
from aetio.syntax.content_tree import LABELS

_LONGEST_PART = 12
_OPENING_TAGS = frozenset(["NN*", "JJ*", "VBN", "VBG", "FW", "CD", "AFX", "RB*"])
_JOINING_TAGS = frozenset(["HYPH", "POS"])
_VERB_TAGS = frozenset(["VB", "VBD", "VBN", "VBP", "VBZ"])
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
        given, is_verb = (starts, ends), self._has_tag(heads, _VERB_TAGS)
        starts = self._starts(starts, ends)
        ends = self._ends(starts, ends)
        for _ in range(2):
            nouns, places = take_step(self._segment, heads, _OF)
            end = ends[places]
            fits = (end < nouns) & (nouns < np.minimum(end + _LONGEST_PART, self._highest[places]))
            fits[fits] = self._has_tag(end[fits], frozenset(["IN"]))
            # In reverse, so that the nearest noun is written last.
            heads = heads.copy()
            heads[places[fits][::-1]] = nouns[fits][::-1]
            ends = self._ends(starts, np.maximum(ends, heads + 1))
        return np.where(is_verb, given[0], starts), np.where(is_verb, given[1], ends)

    def _starts(self, starts: Ints, ends: Ints) -> Ints:
        starts, places, tokens = starts.copy(), np.arange(len(starts)), starts - 1
        for _ in range(_LONGEST_PART):
            places, tokens = (column[tokens >= self._lowest[places]] for column in (places, tokens))
            above = self._above(tokens)
            opens = self._has_tag(tokens, _OPENING_TAGS) & (tokens < above) & (above < ends[places])
            starts[places[opens]] = tokens[opens]
            goes_on = opens | self._has_tag(tokens, _JOINING_TAGS)
            places, tokens = places[goes_on], tokens[goes_on] - 1
        return starts

    def _ends(self, starts: Ints, ends: Ints) -> Ints:
        """Past the "B" of "hepatitis B" and the "-19" of "COVID-19"."""
        ends, places, tokens = ends.copy(), np.arange(len(ends)), ends
        for _ in range(3):
            places, tokens = (column[tokens < self._highest[places]] for column in (places, tokens))
            above = self._above(tokens)
            closes = self._has_tag(tokens, _LABEL_TAGS) & (starts[places] <= above) & (above < tokens)
            ends[places[closes]] = tokens[closes] + 1
            goes_on = closes | self._has_tag(tokens, _JOINING_TAGS)
            places, tokens = places[goes_on], tokens[goes_on] + 1
        return ends

    def _above(self, tokens: Ints) -> Ints:
        above: Ints = tokens + self._segment.head_step.take(tokens)
        return above

    def _has_tag(self, tokens: Ints, tags: frozenset[str]) -> Flags:
        forms = self._segment.forms
        return forms.tag_flags(tags).take(forms.tag.take(forms.of_token.take(tokens)))
