"""What the cause tagger should say of each token of the labelled sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aetio.arrays import Flags, Ints
from aetio.extractor.cause_tagger import CORE, CUT, JOIN
from aetio.extractor.scorer import Floats
from aetio.extractor.sentence import Sentence
from aetio.extractor.sentence_loader import load_sentences
from aetio.extractor.views import REACH, Views, load_views
from aetio.index.segment import Segment
from scripts.scoring.examples import Item
from scripts.scoring.learner import ARGUABLE_WEIGHT
from scripts.scoring.tagger_network import TARGETS

_IN_PHRASE, _IN_PHRASE_WEIGHT = TARGETS - 1, 0.4


class TaggerExamples(NamedTuple):
    """`item` has an entry for each view. `targets` and `weights` have a row for each token."""

    views: Views
    item: Ints
    targets: Floats
    weights: Floats


def tagger_examples(items: list[Item], segment: Segment) -> TaggerExamples:
    """The segment has a document for each item."""
    bounds = segment.documents.sentence_bounds.astype(np.int64)
    whole = np.flatnonzero(np.diff(bounds) == 1)
    places, effects, answers = [], [], []
    for place, sentence in zip(whole.tolist(), load_sentences(segment, bounds[whole]), strict=True):
        spans = np.array([sentence.offsets(token, token + 1) for token in range(sentence.length)])
        answer = _answer(items[place], sentence, spans)
        for head in sorted(set(_symptom_heads(items[place], sentence, spans))):
            places.append(place)
            effects.append(int(segment.sentence_bounds[sentence.number]) + head)
            answers.append(answer[:, max(head - REACH, 0) : head + REACH + 1])
    return TaggerExamples(load_views(segment, np.array(effects)), np.array(places), *np.hstack(answers))


def _symptom_heads(item: Item, sentence: Sentence, spans: Ints) -> Iterator[int]:
    for found in re.finditer(rf"\b{re.escape(item.symptom)}\b", "".join(sentence.texts), re.I):
        last = int(np.flatnonzero(_covered(spans, *found.span()))[-1])
        yield next((term.head for term in sentence.terms.values() if term.start <= last < term.end), last)


def _answer(item: Item, sentence: Sentence, spans: Ints) -> Floats:
    """Targets and weights. Only the gaps in and around a labelled phrase say anything about bounds."""
    targets, weights = answer = np.zeros((2, sentence.length, TARGETS), np.float32)
    weights[:, CORE], weights[:, _IN_PHRASE] = 1, _IN_PHRASE_WEIGHT
    for labels, is_cause in ((item.optional, False), (item.causes, True)):
        for core, phrase in labels:
            for found in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", "".join(sentence.texts)):
                start = found.start() + phrase.find(core)
                in_core, in_phrase = _covered(spans, start, start + len(core)), _covered(spans, *found.span())
                follows = np.append(False, in_phrase[:-1])
                targets[in_phrase, _IN_PHRASE], weights[in_phrase, CORE] = 1, ARGUABLE_WEIGHT
                if is_cause:
                    targets[in_core, CORE] = weights[in_core, CORE] = 1
                targets[in_core & np.append(False, in_core[:-1]), JOIN] = 1
                targets[in_phrase != follows, CUT] = 1
                weights[in_phrase | follows, JOIN] = weights[in_phrase | follows, CUT] = 0.5
    return answer


def _covered(spans: Ints, start: int, end: int) -> Flags:
    flags: Flags = (spans[:, 0] < end) & (start < spans[:, 1])
    return flags
