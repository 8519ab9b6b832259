"""The next round's seeds: the commonest pairs that the accepted patterns find."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Ints, Keys, is_among, joined_keys
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.bootstrap.knowledge import Knowledge, union, usual
from aetio.patterns.bootstrap.records import LONGEST_NAME, Proposal, Seed
from aetio.patterns.bootstrap.state import State
from aetio.patterns.bootstrap.survey import Survey

_EFFECTS, _CAUSES = 10, 50
# From a symptom, the next effects should be symptoms rather than diseases.
_OTHER_TYPE_WEIGHT = 0.2


def propose(survey: Survey, state: State) -> list[Proposal]:
    """The ten commonest effects, and their fifty commonest causes, each with its best effect."""
    knowledge = Knowledge(survey, state)
    if not knowledge.accepted:
        return []
    found = [pairs.distinct for pairs in knowledge.accepted]
    is_open = np.concatenate(list(_open_pairs(survey, knowledge)))
    words = np.hstack([one.words for one in found])[:, is_open]
    types = np.hstack([one.types for one in found])[:, is_open]
    tokens = np.hstack([pairs.tokens[:, pairs.distinct.firsts] for pairs in knowledge.accepted])[:, is_open]
    _, firsts, pair, patterns = np.unique(
        joined_keys(*words), return_index=True, return_inverse=True, return_counts=True
    )
    matches = np.bincount(pair, np.concatenate([one.matches for one in found])[is_open]).astype(np.int64)
    is_usual_type = usual([pairs.types for pairs in knowledge.of_seeds], len(ENTITY_TYPES))[
        0, types[0, firsts]
    ]
    best = _best(words[:, firsts], matches * patterns * np.where(is_usual_type, 1, _OTHER_TYPE_WEIGHT))
    named = zip(
        _name(survey, tokens[:, firsts[best]]), matches[best].tolist(), patterns[best].tolist(), strict=True
    )
    return [
        Proposal(seed, its_matches, its_patterns, sentence)
        for (seed, sentence), its_matches, its_patterns in named
        if all(seed.key) and len(set(seed.key)) == 2 and seed.key not in state.seeds
    ]


def _open_pairs(survey: Survey, knowledge: Knowledge) -> Iterator[Flags]:
    """For each accepted pattern, which of its distinct pairs could be new seeds."""
    settled = survey.seed_pairs([seed for seed, _ in knowledge.state.seeds.values()], knowledge.state.slots)
    taken = union([knowledge.wrong, *(pairs.keys for pairs in settled)])
    # Where the seeds are known terms, a bare "lesion" or "it" is no seed.
    needs_concept = usual([pairs.is_linked for pairs in knowledge.of_seeds], 2)[:, 1:]
    for pairs in knowledge.accepted:
        keys, firsts, _, (effects, causes), _ = pairs.distinct
        is_named = (pairs.is_linked[:, firsts] | ~needs_concept).all(axis=0)
        yield knowledge.fits(pairs) & is_named & ~is_among(keys, taken) & (effects != causes)


def _best(words: Keys, scores: NDArray[np.float64]) -> Ints:
    effects, causes = words
    effect = np.unique(effects, return_inverse=True)[1]
    order = np.argsort(-scores, kind="stable")
    order = order[np.isin(effect[order], np.argsort(-np.bincount(effect, scores), kind="stable")[:_EFFECTS])]
    return order[np.sort(np.unique(causes[order], return_index=True)[1])[:_CAUSES]]


def _name(survey: Survey, tokens: Ints) -> list[tuple[Seed, str]]:
    """Each pair of tokens as a seed, with its sentence."""
    named: dict[int, tuple[Seed, str]] = {}
    for segment, columns, own in survey.finder.by_segment(tokens):
        effects, causes = (
            map(_without_capitals, segment.phrases(*segment.terms.spans_at(side))) for side in own
        )
        seeds = zip(map(Seed, effects, causes), segment.texts(segment.sentence_of(own[0])), strict=True)
        named |= dict(zip(columns.tolist(), seeds, strict=True))
    return [named[column] for column in sorted(named)]


def _without_capitals(name: str) -> str:
    """But for those of an abbreviation or a letter."""
    return re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), name)[:LONGEST_NAME]
