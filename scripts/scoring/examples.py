"""The candidates that the patterns propose in labelled text, each with its features and its answer."""

import json
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from aetio.corpus import Document, find_files, read_records
from aetio.corpus.pubtator import read_pubtator
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.candidates import Candidate
from aetio.extractor.cause_tagger import Opinion
from aetio.extractor.features import DOCUMENT_PREFIX, describe
from aetio.extractor.finder import find_candidates
from aetio.extractor.given_entities import ID_SEPARATOR, entity_batch
from aetio.extractor.lexicon import DATA
from aetio.extractor.pattern_set import read_causal_patterns
from aetio.extractor.reading import read_mentions
from aetio.extractor.rules import default_rules
from aetio.extractor.sentence import Sentence
from aetio.extractor.tagging import Tag
from aetio.index.segment import Segment
from aetio.index.segment_writer import write_segment
from aetio.index.tasks import parse_documents
from aetio.syntax.backends import BUILTIN, load_parser
from aetio.word_lists import read_rows

LABELS = Path(__file__).with_name("labels.tsv")


class Example(NamedTuple):
    """The examples of a bag share one answer, which any one of them may carry."""

    features: list[str]
    bag: Hashable
    #: Examples with one group stay in one fold.
    group: str
    #: None where a careful reader could argue either way.
    is_right: bool | None
    #: False if a rule, such as that for negation, sets it aside whatever its score.
    can_count: bool
    #: False for a sentence that was chosen for being hard. Those are learned from, but not measured on.
    is_typical: bool = True
    #: The score to aim at, for one that is not right but not plainly wrong.
    credit: float = 0
    opinion: Opinion | None = None


@dataclass(frozen=True)
class Dataset:
    examples: list[Example]
    #: How many right answers the typical text has, proposed or not.
    answers: int


class Item(NamedTuple):
    """A label is a core and a span."""

    group: str
    sentence: str
    symptom: str
    causes: list[tuple[str, str]]
    optional: list[tuple[str, str]]
    is_typical: bool = True


@cache
def corpus_documents(data: Path) -> dict[str, Document]:
    records = (record for path in find_files([data / "corpus"]) for record in read_records(path))
    return {record.id: record for record in records if isinstance(record, Document)}


def labelled_items(data: Path) -> Iterator[Item]:
    """Our own labels, and the even-numbered half of the development set."""
    documents = corpus_documents(data)
    for id, field, start, end, symptom, sampling, *columns in read_rows(LABELS):
        text = getattr(documents[id], field)[int(start) : int(end)]
        offsets = [[map(int, label.split("-")) for label in column.split()] for column in columns]
        causes, optional = ([(text[b:c], text[a:d]) for a, b, c, d in labels] for labels in offsets)
        yield Item(id, text, symptom, causes, optional, sampling == "random")
    for item in map(
        json.loads, (data / "gold/etiologies/dev.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        if int(item["id"].rpartition("-")[2]) % 2 == 0:
            causes, optional = ([(x["core"], x["span"]) for x in item[key]] for key in ("causes", "optional"))
            yield Item(item["id"], item["sentence"], item["symptom"], causes, optional)


def item_segment(items: list[Item], scratch: Path) -> Segment:
    """With a document for each item."""
    documents = [Document(str(place), "", item.sentence) for place, item in enumerate(items)]
    return write_segment(scratch, [parse_documents(documents, BUILTIN, default_rules())], lambda _: [])


def cause_examples(items: list[Item], segment: Segment, tag: Tag) -> Dataset:
    patterns, examples = read_causal_patterns(DATA / "causes.patterns"), []
    for sentence, candidates in find_candidates(segment, patterns, tag=tag):
        place = int(segment.documents.sentence_bounds.searchsorted(sentence.number, "right")) - 1
        item = items[place]
        (key,) = symptom_keys([item.symptom])
        for candidate, features in zip(candidates, describe(sentence, candidates), strict=True):
            cause, effect = (
                _words(sentence.text(p.phrase.start, p.phrase.end))
                for p in (candidate.cause, candidate.effect)
            )
            if key in candidate.effect.name.keys and _words(item.symptom) in effect:
                hit = next(
                    (core for core, span in item.causes if _words(core) in cause and cause in _words(span)),
                    None,
                )
                is_arguable = any(
                    _words(core) in cause or cause in _words(span) for core, span in item.optional
                )
                # A sentence is a whole document here, so nothing can be learned about documents.
                kept = [feature for feature in features if not feature.startswith(DOCUMENT_PREFIX)]
                is_right = True if hit else None if is_arguable else False
                bag, can_count = (place, hit or cause), _can_count(sentence, candidate)
                facts = item.group, is_right, can_count, item.is_typical
                examples.append(Example(kept, bag, *facts, opinion=candidate.opinion))
    return Dataset(examples, sum(len(item.causes) for item in items if item.is_typical))


def drug_examples(pubtator: Path, scratch: Path) -> Dataset:
    documents = list(read_pubtator(pubtator))
    segment = write_segment(scratch, [entity_batch(documents, load_parser())], lambda _: [])
    patterns, examples = read_causal_patterns(DATA / "drug-effects.patterns"), []
    for sentence, candidates in find_candidates(segment, patterns, terms_only=True):
        document = documents[
            int(segment.documents.sentence_bounds.searchsorted(sentence.number, "right")) - 1
        ]
        for candidate, features in zip(candidates, describe(sentence, candidates), strict=True):
            terms = candidate.cause.term, candidate.effect.term
            for pair in product(
                *(term.concept.split(ID_SEPARATOR) if term and term.concept else [] for term in terms)
            ):
                can_count = _can_count(sentence, candidate)
                examples.append(
                    Example(features, (document.id, pair), document.id, pair in document.relations, can_count)
                )
    return Dataset(examples, sum(len(document.relations) for document in documents))


def _can_count(sentence: Sentence, candidate: Candidate) -> bool:
    return not next(read_mentions(sentence, [(candidate, 1.0)], threshold=0)).reason


def _words(text: str) -> str:
    kept = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in ("a", "an", "the"))
    return f" {' '.join(kept)} "
