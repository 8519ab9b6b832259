"""The built-in vetter on CrowdTruth, and false pairs planted among true ones."""

import json
import os
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from aetio import Filters, Index
from aetio.extractor.names import group_of
from aetio.extractor.sentence_loader import load_sentences
from aetio.index.snapshot import open_snapshot
from aetio.roc import area_under_curve
from scripts.scripted_server import scripted

_PLANTED = {"together": 80, "reversed": 60, "negated": 60}
_DENIALS = (
    "{cause} did not cause {symptom} in any patient.",
    "There was no evidence that {cause} leads to {symptom}.",
    "The {symptom} was not due to {cause}.",
    "{cause} was ruled out as the cause of the {symptom}.",
    "{cause} is unlikely to be a cause of {symptom}.",
    "Neither {cause} nor surgery was responsible for the {symptom}.",
    "The {symptom} was caused by a fall rather than by {cause}.",
    "{cause} never presents with {symptom}.",
    "We failed to show that {cause} induces {symptom}.",
    "No case of {symptom} could be attributed to {cause}.",
)
Pair = tuple[str, str]


def measure(data: Path) -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        yield "AUC on CrowdTruth's test labels", f"{_crowdtruth(data, Path(folder, 'crowd')):.3f}"
        index, pairs = planted_pairs(data, Path(folder, "planted"))
        with (
            scripted(lambda _: "Yes") as server,
            patch.dict(os.environ, OPENAI_BASE_URL=server.url, AETIO_CACHE=folder),
        ):
            for name, model in (("built-in", None), ("a model that always says yes", "openai:yes")):
                shares = (
                    f"{kind} {verified(index, some, model)} of {len(some)}" for kind, some in pairs.items()
                )
                yield f"planted pairs verified, {name}", ", ".join(shares)


def verified(index: Index, pairs: list[Pair], model: str | None) -> int:
    return sum(
        index.verify(symptom, cause, models=model).causes[0].status == "verified" for symptom, cause in pairs
    )


def _crowdtruth(data: Path, folder: Path) -> float:
    """Its question is whether either term causes the other."""
    items = [item for item in _lines(data / "gold/crowdtruth/cause.jsonl") if item["test_label"] is not None]
    index = _index({item["id"]: item["sentence"] for item in items}, folder)
    scores = []
    for item in items:
        terms = [item["sentence"][slice(*item[term])].lower() for term in ("term1", "term2")]
        answers = (
            index.verify(one, other, filters=Filters(ids=[item["id"]])) for one, other in (terms, terms[::-1])
        )
        scores.append(max(answer.causes[0].score for answer in answers))
    return area_under_curve([item["test_label"] == 1 for item in items], scores)


def planted_pairs(data: Path, folder: Path) -> tuple[Index, dict[str, list[Pair]]]:
    """From the sentences with odd ids, on which nothing is trained. The denials are invented."""
    items = [
        item for item in _lines(data / "gold/etiologies/dev.jsonl") if int(item["id"].rpartition("-")[2]) % 2
    ]
    chance, sentences = random.Random(0), {item["id"]: item["sentence"] for item in items}
    true = sorted({(item["symptom"], cause["core"]) for item in items for cause in item["causes"]})
    arguable = {(item["symptom"], cause["core"]) for item in items for cause in item["optional"]}
    linked = {frozenset(group_of(name.lower()) for name in pair) for pair in [*true, *arguable]}

    def drawn(kind: str, pairs: set[Pair]) -> list[Pair]:
        free = [
            pair
            for pair in sorted(pairs)
            if len(keys := frozenset(group_of(name.lower()) for name in pair)) > 1 and keys not in linked
        ]
        return chance.sample(free, _PLANTED[kind])

    negated = drawn("negated", {(chance.choice(true)[0], cause) for _, cause in true})
    for place, (symptom, cause) in enumerate(negated):
        text = _DENIALS[place % len(_DENIALS)].format(symptom=symptom, cause=cause)
        sentences[f"denial-{place}"] = text[0].upper() + text[1:]
    index = _index(sentences, folder)
    unrelated = {item["id"]: item["symptom"] for item in items if not item["causes"] and not item["optional"]}
    together = {(unrelated[id], term) for id, term in _terms(index) if id in unrelated}
    reversed_pairs = [(cause, symptom) for symptom, cause in chance.sample(true, _PLANTED["reversed"])]
    return index, {
        "true": true,
        "together": drawn("together", together),
        "reversed": reversed_pairs,
        "negated": negated,
    }


def _terms(index: Index) -> Iterator[tuple[str, str]]:
    for segment in open_snapshot(index.folder).segments:
        sentences = load_sentences(segment, segment.documents.sentence_bounds[:-1].astype(int))
        for id, sentence in zip(segment.documents.ids.all(), sentences, strict=True):
            yield from ((id, sentence.text(term.start, term.end)) for term in sentence.terms.values())


def _index(sentences: dict[str, str], folder: Path) -> Index:
    corpus, index = folder.with_suffix(".jsonl"), Index(folder)
    corpus.write_text(
        "".join(json.dumps({"id": id, "abstract": text}) + "\n" for id, text in sentences.items())
    )
    index.add(corpus)
    return index


def _lines(path: Path) -> list[Any]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
