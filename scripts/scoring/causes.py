"""Train the default pattern set's cause tagger and scorer, and the blend of the two."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from aetio.arrays import Ints
from aetio.extractor.cause_tagger import OUTPUTS, WEIGHTS, CauseTagger, Opinion, blend_inputs
from aetio.extractor.scorer import Floats, Scorer
from aetio.extractor.views import Views, load_views
from aetio.index.segment import Segment
from scripts.scoring.calibration import (
    Curve,
    Scores,
    answers_of,
    best_of_bags,
    choose_threshold,
    logistic_regression,
    sigmoid,
)
from scripts.scoring.examples import Example, cause_examples, corpus_documents, item_segment, labelled_items
from scripts.scoring.learner import FOLDS, fold_of, train_scorer
from scripts.scoring.tagger_examples import tagger_examples
from scripts.scoring.tagger_learner import fit_tagger
from scripts.scoring.tagger_network import export
from scripts.training.vectors import train_vectors


def train_causes(data: Path, scratch: Path, choose: Callable[[Curve], int]) -> tuple[Scorer, str]:
    """Writes the tagger. The scorer learns from what taggers propose in sentences that they have not seen."""
    items = list(labelled_items(data))
    segment, vectors = item_segment(items, scratch), train_vectors(_unlabelled_texts(data))
    tokens, folds = tagger_examples(items, segment), np.array([fold_of(item.group) for item in items])
    paths = [scratch.with_name(f"tagger-{fold}.npz") for fold in range(FOLDS)]
    for fold, path in enumerate(paths):
        export(fit_tagger(tokens, np.flatnonzero(folds[tokens.item] != fold), vectors), np.zeros(0), path)
    dataset = cause_examples(items, segment, partial(_held_out_logits, segment, folds, paths))
    examples = [example for example in dataset.examples if example.can_count]
    scorer, scores = train_scorer(examples, epochs=5)
    blend, scores = _blended(examples, scores)
    threshold, report = choose_threshold(examples, scores, dataset.answers, choose)
    export(fit_tagger(tokens, np.arange(len(tokens.item)), vectors), blend, WEIGHTS)
    return replace(scorer, threshold=threshold), report


def _unlabelled_texts(data: Path) -> Iterator[str]:
    """Without the documents that extraction is evaluated on."""
    gold = data / "gold/etiologies"
    left_out = set((gold / "reserved_ids.txt").read_text(encoding="utf-8").split())
    left_out |= {json.loads(line)["source"] for line in (gold / "dev.jsonl").read_bytes().splitlines()}
    for document in corpus_documents(data).values():
        if document.id not in left_out:
            yield from (document.title, document.abstract)


def _held_out_logits(segment: Segment, folds: Ints, taggers: list[Path], views: Views) -> Floats:
    effects = views.token[views.effect]
    own = folds[segment.document_of(segment.sentence_of(effects))]
    logits = np.empty((len(views.token), len(OUTPUTS)), np.float32)
    for fold in np.unique(own).tolist():
        tokens = np.repeat(own == fold, np.diff(views.bounds))
        logits[tokens] = CauseTagger(taggers[fold]).tag(load_views(segment, effects[own == fold]))
    return logits


def _blended(examples: list[Example], scores: Scores) -> tuple[Scores, Scores]:
    """The blend's weights, and the scores with it."""
    is_tagged = np.array([example.opinion is not None for example in examples])
    opinions = (example.opinion or Opinion(0, 0) for example in examples)
    inputs = np.array(list(map(blend_inputs, scores.tolist(), opinions)))
    measured = best_of_bags(examples, scores)
    measured = measured[is_tagged[measured]]
    weights = logistic_regression(inputs[measured], answers_of(examples, measured))
    return weights, np.where(is_tagged, sigmoid(inputs @ weights), scores)
