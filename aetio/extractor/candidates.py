"""The pairs of phrases that a sentence's matches propose as cause and effect."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from aetio.extractor.arguments import Argument, Arguments
from aetio.extractor.names import Standing
from aetio.extractor.pattern_set import CausalPattern
from aetio.extractor.phrases import named_by
from aetio.extractor.sentence import Sentence

#: A pattern that is trusted less needs phrases that are known to be medical.
STRONG = 0.8
_LONGEST_PATH = 6
#: Each step's label code, and the token that it leads to.
Path = tuple[tuple[int, int], ...]


class Match(NamedTuple):
    pattern: CausalPattern
    cause: int
    effect: int
    cues: list[int]


@dataclass(slots=True)
class Candidate:
    """`path` leads from the effect to the cause, and is empty if they are far apart."""

    cause: Argument
    effect: Argument
    matches: list[Match] = field(default_factory=list)
    path: Path = ()

    @property
    def trust(self) -> float:
        return max((match.pattern.trust for match in self.matches if match.pattern.is_causal), default=0)


def propose(sentence: Sentence, arguments: Arguments, matches: Iterable[Match]) -> list[Candidate]:
    found: dict[tuple[int, int], Candidate] = {}
    for match in matches:
        effect = arguments.at(match.effect, is_effect=True)
        is_strong = match.pattern.trust >= STRONG
        if effect and (is_strong or effect.name.standing is not Standing.UNKNOWN):
            for token in named_by(sentence, match.cause) or [match.cause]:
                cause = arguments.at(token, is_effect=False)
                if (
                    cause
                    and (is_strong or cause.name.standing is not Standing.UNKNOWN)
                    and _differ(cause, effect)
                ):
                    key = cause.phrase.head, effect.phrase.head
                    found.setdefault(key, Candidate(cause, effect)).matches.append(match)
    paths = {effect: _paths_from(sentence, effect) for effect in {effect for _, effect in found}}
    for (cause, effect_head), candidate in found.items():
        candidate.path = paths[effect_head].get(cause, ())
    return [found[key] for key in sorted(found)]


def _differ(cause: Argument, effect: Argument) -> bool:
    overlap = cause.phrase.start < effect.phrase.end and effect.phrase.start < cause.phrase.end
    return not overlap and cause.name.keys[0] not in effect.name.keys


def _paths_from(sentence: Sentence, origin: int) -> dict[int, Path]:
    paths: dict[int, Path] = {origin: ()}
    waiting = deque([origin])
    while waiting and len(path := paths[token := waiting.popleft()]) < _LONGEST_PATH:
        for step in sentence.edges(token):
            if step[1] not in paths:
                paths[step[1]] = (*path, step)
                waiting.append(step[1])
    return paths
