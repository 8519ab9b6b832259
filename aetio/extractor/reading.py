"""Read one sentence's matches as mentions."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from aetio.extractor.assertion import Stance, is_history, stance
from aetio.extractor.lexicon import NEVER
from aetio.extractor.names import (
    LONGEST_NAME,
    Name,
    Standing,
    cause_name,
    effect_name,
    has_short_form,
    spell_out,
)
from aetio.extractor.pattern_set import CausalPattern
from aetio.extractor.phrases import Phrase, expand, named_by, phrase_head
from aetio.extractor.sentence import Sentence
from aetio.index.mentions import KEY_SEPARATOR, StoredMention

LEAST_SCORE = 0.55
_CAUSE_WEIGHTS = {Standing.LINKED: 1.0, Standing.TYPED: 0.9, Standing.UNKNOWN: 0.6}
_HEDGE_WEIGHT = 0.85
_ASSERTIONS = ("affirmed", "hedged", "hedged", "negated")


class Match(NamedTuple):
    pattern: CausalPattern
    cause: int
    effect: int
    cues: list[int]


class _Argument(NamedTuple):
    phrase: Phrase
    name: Name


class _Reading(NamedTuple):
    """The best of a pair's readings is the greatest, whatever the order of the patterns."""

    is_causal: bool
    stance: Stance
    score: float
    pattern: str
    relation: str


class SentenceReader:
    """`abbreviations` gives the document's definitions. Few sentences need them."""

    def __init__(self, sentence: Sentence, abbreviations: Callable[[], Mapping[str, str]]) -> None:
        self._sentence, self._abbreviations = sentence, abbreviations
        self._arguments: dict[tuple[int, bool], _Argument | None] = {}

    def mentions(self, number: int, matches: Iterable[Match], is_retracted: bool) -> list[StoredMention]:
        readings: dict[tuple[_Argument, _Argument], list[_Reading]] = {}
        for match in matches:
            effect = self._argument(match.effect, is_effect=True)
            if effect and _suits(match.pattern, effect.name):
                for token in named_by(self._sentence, match.cause) or [match.cause]:
                    cause = self._argument(token, is_effect=False)
                    if cause and _can_cause(cause, effect, match.pattern):
                        readings.setdefault((cause, effect), []).append(self._read(match, cause, effect))
        return sorted(self._mention(number, *pair, found, is_retracted) for pair, found in readings.items())

    def _argument(self, token: int, is_effect: bool) -> _Argument | None:
        key = phrase_head(self._sentence, token), is_effect
        if key not in self._arguments:
            self._arguments[key] = self._new_argument(*key)
        return self._arguments[key]

    def _new_argument(self, head: int, is_effect: bool) -> _Argument | None:
        sentence = self._sentence
        phrase = expand(sentence, head, is_effect)
        if phrase.start == phrase.head and sentence.lemmas[phrase.head] in NEVER:
            return None
        parts = [sentence.text(phrase.start, phrase.head_end), sentence.text(phrase.head_end, phrase.end)]
        if sum(map(len, parts)) > LONGEST_NAME:
            return None
        parts = [spell_out(part, self._abbreviations()) if has_short_form(part) else part for part in parts]
        name = (effect_name if is_effect else cause_name)(*parts)
        return _Argument(phrase, name) if name else None

    def _read(self, match: Match, cause: _Argument, effect: _Argument) -> _Reading:
        pattern = match.pattern
        found = stance(self._sentence, match.cues, cause.phrase, effect.phrase)
        score = pattern.trust * _CAUSE_WEIGHTS[cause.name.standing]
        relation = "associated" if is_history(self._sentence, match.cues, cause.phrase) else pattern.relation
        return _Reading(relation != "associated", found, score, pattern.name, relation)

    def _mention(
        self, number: int, cause: _Argument, effect: _Argument, readings: list[_Reading], is_retracted: bool
    ) -> StoredMention:
        found = max(readings).stance
        best = max(readings, key=lambda reading: (reading.is_causal, reading.score, reading.pattern))
        reasons = {
            "retracted": is_retracted,
            "negated": found is Stance.NEGATED,
            "investigated": found is Stance.INVESTIGATED,
            "associated": not best.is_causal,
            "doubtful": best.score < LEAST_SCORE,
        }
        return StoredMention(
            number,
            *self._sentence.offsets(cause.phrase.start, cause.phrase.end),
            *self._sentence.offsets(effect.phrase.start, effect.phrase.end),
            round(100 * best.score * (1 if found is Stance.AFFIRMED else _HEDGE_WEIGHT)),
            cause.name.text,
            cause.name.keys[0],
            KEY_SEPARATOR.join(effect.name.keys),
            best.relation,
            _ASSERTIONS[found],
            next((reason for reason, applies in reasons.items() if applies), ""),
            best.pattern,
        )


def _suits(pattern: CausalPattern, effect: Name) -> bool:
    """A loose wording needs an effect that is known to be clinical."""
    return effect.standing is Standing.TYPED or pattern.trust >= 0.8


def _can_cause(cause: _Argument, effect: _Argument, pattern: CausalPattern) -> bool:
    if cause.phrase.start < effect.phrase.end and effect.phrase.start < cause.phrase.end:
        return False
    if cause.name.keys[0] in effect.name.keys:
        return False
    return pattern.trust >= 0.8 or cause.name.standing is not Standing.UNKNOWN
