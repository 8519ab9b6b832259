"""The next round's seeds: the commonest pairs that the accepted patterns find."""

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Flags, Ints, is_among
from aetio.index.terms import ENTITY_TYPES
from aetio.normalizer import fingerprint
from aetio.patterns.bootstrap.records import Proposal, Seed
from aetio.patterns.bootstrap.signs import Knowledge, union, usual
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
    settled = survey.seed_pairs([seed for seed, _ in state.seeds.values()], state.slots)
    taken = union([knowledge.wrong, *(pairs.keys for pairs in settled)])
    linking = usual([pairs.is_linked for pairs in knowledge.of_seeds], 2)
    types = usual([pairs.types for pairs in knowledge.of_seeds], len(ENTITY_TYPES))
    parts = []
    for pairs in knowledge.accepted:
        keys, firsts, counts = pairs.distinct
        # Where the seeds are known terms, a bare "lesion" or "it" is no seed.
        is_named = ((pairs.is_linked[:, firsts] > 0) | ~linking[:, 1:]).all(axis=0)
        words = pairs.words[:, firsts]
        is_open = knowledge.fits(pairs)[firsts] & is_named & ~is_among(keys, taken) & (words[0] != words[1])
        columns = [keys.view(np.int64), *words.view(np.int64), counts, pairs.types[0, firsts], *pairs.tokens[:, firsts]]
        parts.append(np.array(columns)[:, is_open])
    table = np.hstack(parts)
    _, firsts, pair, patterns = np.unique(table[0], return_index=True, return_inverse=True, return_counts=True)
    matches = np.bincount(pair, table[3]).astype(np.int64)
    effects, causes, effect_types = table[1, firsts], table[2, firsts], table[4, firsts]
    scores = matches * patterns * np.where(types[0, effect_types], 1, _OTHER_TYPE_WEIGHT)

    order = np.argsort(-scores, kind="stable")
    order = order[_is_of_top(effects[order], scores[order])]
    best = order[np.sort(np.unique(causes[order], return_index=True)[1])[:_CAUSES]]
    proposals: dict[int, Proposal] = {}
    for segment, columns, tokens in survey.finder.by_segment(table[5:, firsts[best]]):
        names = (segment.phrases(*segment.terms.spans_at(side)) for side in tokens)
        for column, effect, cause, sentence in zip(
            columns.tolist(), *names, segment.texts(segment.sentence_of(tokens[0])), strict=True
        ):
            seed = Seed(*(name.lower() if name[1:].islower() else name for name in (effect, cause)))
            if all(seed.key) and seed.key not in state.seeds and fingerprint(effect) != fingerprint(cause):
                proposals[column] = Proposal(seed, int(matches[best[column]]), int(patterns[best[column]]), sentence)
    return [proposals[column] for column in sorted(proposals)]


def _is_of_top(effects: Ints, scores: NDArray[np.float64]) -> Flags:
    _, which = np.unique(effects, return_inverse=True)
    return np.isin(which, np.argsort(-np.bincount(which, scores), kind="stable")[:_EFFECTS])
