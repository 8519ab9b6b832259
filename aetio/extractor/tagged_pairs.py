"""Turn the cause tagger's marks into phrases. The rules' bounds stand unless it is fairly sure of others."""

from collections.abc import Iterator

from aetio.extractor.arguments import Argument, Arguments
from aetio.extractor.cause_tagger import Opinion
from aetio.extractor.lexicon import LINKS
from aetio.extractor.phrases import Phrase
from aetio.extractor.sentence import Sentence
from aetio.extractor.tagging import Tagging
from aetio.extractor.word_roles import is_hyphenated, is_label, is_noun, joins

# In log-probability. The rules' phrases are more often names in the vocabulary.
RULE_BONUS = 0.4
_LONGEST_SIDE = 12
_CONTENT_TAGS = ("NN", "JJ", "VBN", "VBG", "FW", "CD", "AFX")

TaggedPair = tuple[Argument, Argument, Opinion | None]


class TaggedPairs:
    """The causes of the symptom whose head is given."""

    def __init__(self, sentence: Sentence, arguments: Arguments, head: int, tagging: Tagging) -> None:
        self._sentence, self._arguments, self._tagging = sentence, arguments, tagging
        self._symptom = sentence.terms[head]
        self._taken: set[int] = set()

    def revised(self, cause: Argument, effect: Argument) -> TaggedPair:
        """A pair that a pattern found, with the tagger's bounds and its opinion."""
        tagging, (start, _, _, end) = self._tagging, cause.phrase
        if start < tagging.start or tagging.end < end:
            return cause, effect, None
        if (peak := tagging.best(start, end)) in tagging.peaks:
            cause = self._cause(peak, cause, effect.phrase.start, effect.phrase.end) or cause
        return self._take(cause, effect)

    def others(self) -> Iterator[TaggedPair]:
        """The pairs that no pattern found."""
        symptom = self._symptom
        for peak in self._tagging.peaks:
            if peak in self._taken or symptom.start <= peak < symptom.end or not self._is_content(peak):
                continue
            effect = self._arguments.at(symptom.head, is_effect=True)
            if not effect or not effect.phrase.start <= symptom.head < effect.phrase.head_end:
                return
            ruled, (start, head, head_end, end) = self._arguments.at(peak, is_effect=False), effect.phrase
            if not start <= peak < end:
                cause = self._cause(peak, ruled, start, end)
            # In "opioid withdrawal diarrhea" and "the hypoglycemia of dumping" the two share a phrase.
            elif (cause := self._cause(peak, ruled, symptom.start, max(symptom.end, head_end))) is None:
                continue
            elif peak < symptom.start:
                effect = self._arguments.named(Phrase(symptom.start, head, head_end, end), is_effect=True)
            else:
                effect = self._arguments.named(Phrase(start, head, head_end, head_end), is_effect=True)
            if cause and effect and self._taken.isdisjoint(range(cause.phrase.start, cause.phrase.end)):
                yield self._take(cause, effect)

    def _take(self, cause: Argument, effect: Argument) -> TaggedPair:
        start, _, _, end = cause.phrase
        self._taken.update(range(start, end))
        return cause, effect, self._tagging.opinion(start, end)

    def _cause(
        self, peak: int, ruled: Argument | None, effect_start: int, effect_end: int
    ) -> Argument | None:
        """The best phrase around the peak, on its side of the effect."""
        tagging, sentence = self._tagging, self._sentence
        low = max(tagging.start, peak - _LONGEST_SIDE, effect_end if effect_end <= peak else 0)
        high = min(tagging.end, peak + _LONGEST_SIDE, effect_start if peak < effect_start else tagging.end)
        if effect_start <= peak < effect_end:
            return None
        own = (ruled.phrase.start, ruled.phrase.end) if ruled else (-1, -1)
        fallback = ruled if low <= own[0] <= peak < own[1] <= high else None
        if self._arguments.terms_only:
            return fallback
        start = self._edge(range(peak, low - 1, -1), peak, own[0])
        end = self._edge(range(peak + 1, high + 1), peak, own[1])
        if (start, end) == own:
            return ruled
        words = sentence.words[start:end]
        if start is None or end is None or words.count("(") != words.count(")"):
            return fallback
        return self._arguments.named(self._phrase(start, end), is_effect=False)

    def _edge(self, edges: range, peak: int, ruled: int) -> int | None:
        fit = self._tagging.fit
        if ruled in edges and fit(ruled, peak) > -RULE_BONUS:
            return ruled
        allowed = (edge for edge in edges if edge == ruled or self._can_stop(edge, is_end=edge > peak))
        return max(allowed, key=lambda edge: fit(edge, peak) + RULE_BONUS * (edge == ruled), default=None)

    def _can_stop(self, edge: int, is_end: bool) -> bool:
        return self._is_content(edge - is_end) and not joins(self._sentence, edge - 1)

    def _is_content(self, token: int) -> bool:
        sentence = self._sentence
        return sentence.tags[token].startswith(_CONTENT_TAGS) and any(map(str.isalnum, sentence.words[token]))

    def _phrase(self, start: int, end: int) -> Phrase:
        sentence = self._sentence
        links = (at for at in range(start + 1, end) if sentence.words[at] in LINKS)
        head_end = next((at for at in links if not is_hyphenated(sentence, at)), end)
        nouns = (at for at in range(start, head_end) if is_noun(sentence, at) and not is_label(sentence, at))
        return Phrase(start, max(nouns, default=head_end - 1), head_end, end)
