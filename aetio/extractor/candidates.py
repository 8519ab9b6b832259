"""The pairs of phrases that a sentence's matches propose as cause and effect."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from aetio.extractor.arguments import Argument, Arguments
from aetio.extractor.cause_tagger import Opinion
from aetio.extractor.lexicon import RELIEVING
from aetio.extractor.names import Standing
from aetio.extractor.pattern_set import TAGGED, CausalPattern
from aetio.extractor.references import referents
from aetio.extractor.sentence import Sentence
from aetio.extractor.tagged_pairs import TaggedPairs
from aetio.extractor.tagging import Tagging

#: A pattern that is trusted less needs an effect that is known to be clinical.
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
    #: The cause tagger's, if the effect is a symptom.
    opinion: Opinion | None = None

    @property
    def trust(self) -> float:
        return max((match.pattern.trust for match in self.matches if match.pattern.is_causal), default=0)


def propose(
    sentence: Sentence, arguments: Arguments, matches: Iterable[Match], taggings: Mapping[int, Tagging]
) -> list[Candidate]:
    """`taggings` are by the heads of the sentence's symptoms."""
    found: dict[tuple[int, int], Candidate] = {}
    tagged = {head: TaggedPairs(sentence, arguments, head, tagging) for head, tagging in taggings.items()}

    def add(match: Match, cause: Argument, effect: Argument, opinion: Opinion | None = None) -> None:
        key = cause.phrase.head, effect.phrase.head
        found.setdefault(key, Candidate(cause, effect, opinion=opinion)).matches.append(match)

    # Two matches may give one head different bounds, and the order of the patterns must not choose.
    for match in sorted(matches, key=lambda match: (match.effect, match.cause)):
        for cause, effect in _pairs(sentence, arguments, match):
            pairs = tagged.get(effect.term.head) if effect.term else None
            add(match, *(pairs.revised(cause, effect) if pairs else (cause, effect)))
    for pairs in tagged.values():
        for cause, effect, opinion in pairs.others():
            if _can_pair(cause, effect, TAGGED):
                add(Match(TAGGED, cause.phrase.head, effect.phrase.head, []), cause, effect, opinion)
    causes = defaultdict(set)
    for cause_head, effect_head in found:
        causes[effect_head].add(cause_head)
    paths = {head: paths_from(sentence, head, wanted) for head, wanted in causes.items()}
    for (cause_head, effect_head), candidate in found.items():
        candidate.path = paths[effect_head].get(cause_head, ())
    return [found[key] for key in sorted(found) if not is_remedy(sentence, found[key])]


def is_remedy(sentence: Sentence, candidate: Candidate) -> bool:
    """As in "X produced relief of Y" and "X caused Y to stop". No score may make a treatment a cause."""
    end = candidate.effect.phrase.end
    if sentence.words[end] == "to" and sentence.lemmas[end + 1] in RELIEVING:
        return True
    is_loose = not any(match.pattern.is_specific for match in candidate.matches)
    owners = sentence.linked(candidate.effect.phrase.head, "<dobj <nsubjpass <nmod_of <nmod_in <nmod_against")
    return is_loose and any(
        token in owners and sentence.lemmas[token] in RELIEVING for _, token in candidate.path
    )


def _pairs(sentence: Sentence, arguments: Arguments, match: Match) -> Iterator[tuple[Argument, Argument]]:
    effect = arguments.at(referents(sentence, match.effect)[0], is_effect=True)
    if not effect or (effect.name.standing is Standing.UNKNOWN and match.pattern.trust < STRONG):
        return
    for token in referents(sentence, match.cause):
        cause = arguments.at(token, is_effect=False)
        is_inside = effect.phrase.start <= token < effect.phrase.end
        pair = arguments.split(effect, token) if is_inside else (cause, effect) if cause else None
        if pair and _can_pair(*pair, match.pattern):
            yield pair


def _can_pair(cause: Argument, effect: Argument, pattern: CausalPattern) -> bool:
    is_plausible = pattern.is_causal or cause.name.standing in (Standing.LINKED, Standing.TYPED)
    return (
        is_plausible
        and not cause.phrase.overlaps(effect.phrase)
        and cause.name.keys[0] not in effect.name.keys
    )


def paths_from(sentence: Sentence, origin: int, wanted: Set[int] | None = None) -> dict[int, Path]:
    """The search ends once it has reached the wanted tokens."""
    paths: dict[int, Path] = {origin: ()}
    waiting = deque([origin])
    while waiting and len(path := paths[token := waiting.popleft()]) < _LONGEST_PATH:
        for step in sentence.edges(token):
            if step[1] not in paths:
                paths[step[1]] = (*path, step)
                waiting.append(step[1])
        if wanted and wanted <= paths.keys():
            break
    return paths
