"""Train the bundled tagger and parser.

    python -m scripts.train_parser DATA WORK

A large teacher learns CRAFT's training part and labels clinical abstracts. The small student learns from
both, and then from sentences that the teacher labels with their medical terms known. That last stage is run
without CRAFT's development part, to be measured, and with it, to be shipped. Each stage is kept in WORK, so
a stopped run resumes.
"""

import argparse
import pickle
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from aetio.corpus import Document, find_files, read_records, read_text
from aetio.syntax.builtin import MODEL
from aetio.syntax.sentences import split_sentences
from aetio.syntax.tokens import split_tokens
from aetio.syntax.trees import Tree
from scripts.training.clinical import Clinic
from scripts.training.encoding import Encoder, Example, Inventory, common_features
from scripts.training.export import export
from scripts.training.learner import Learner
from scripts.training.network import Network, Shape
from scripts.training.terms import label_with_terms
from scripts.training.treebanks import read_treebank
from scripts.training.vectors import train_vectors

TEACHER = Shape(embedding=128, hidden=176, layers=3, arc=160, label=64, dropout=0.25, word_dropout=0.22)
# Two short of 80 and 96: the export adds two constant units to each layer.
STUDENT = Shape(embedding=78, hidden=94, layers=2, arc=64, label=32, dropout=0.04, word_dropout=0.08)
INVENTED_PER_EPOCH = 2_500
LONGEST_SENTENCE = 100
T = TypeVar("T")


class Training:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.train = read_treebank(data / "gold/craft/train.conllu.gz")
        self.dev = read_treebank(data / "gold/craft/dev.conllu.gz")
        names = ["bc5cdr/CDR_TrainingSet.PubTator.txt.gz", "ncbi_disease/NCBItrainset_corpus.txt.gz"]
        self.clinic = Clinic(self.train, [data / "gold" / name for name in names])
        self.vector_words, self.vectors = self.stage("vectors", lambda: train_vectors(self.texts()))

    def stage(self, name: str, make: Callable[[], T]) -> T:
        path = self.work / f"{name}.pickle"
        if not path.exists():
            random.seed(name)
            torch.manual_seed(0)
            path.write_bytes(pickle.dumps(make()))
        result: T = pickle.loads(path.read_bytes())
        return result

    def texts(self) -> Iterator[str]:
        reserved = set(read_text(self.data / "gold/etiologies/reserved_ids.txt").split())
        for path in find_files([self.data / "corpus"]):
            for record in read_records(path):
                if isinstance(record, Document) and record.id not in reserved:
                    yield from (record.title, record.abstract)

    def new_learner(self, shape: Shape, features: list[str], encoder: Encoder) -> Learner:
        tags = sorted({form.tag for tree in self.train + self.dev for form in tree.forms})
        labels = sorted({label for tree in self.train + self.dev for label in tree.labels})
        vectors = torch.from_numpy(np.vstack([np.zeros_like(self.vectors[:1]), self.vectors]))
        network = Network(shape, vectors, len(features), len(tags), len(labels))
        return Learner(network, Inventory(features, self.vector_words, tags, labels), encoder)

    def gold(self, learner: Learner, trees: list[Tree]) -> list[Example]:
        """One epoch of real and invented trees, varied afresh."""
        invented = [self.clinic.invent() for _ in range(INVENTED_PER_EPOCH)]
        varied = (self.clinic.vary(tree) for tree in trees + invented if len(tree.forms) <= LONGEST_SENTENCE)
        return [learner.encoder.labelled(tree, learner.inventory) for tree in varied]

    def teach(self) -> Learner:
        encoder = Encoder()
        counts = encoder.word_counts([encoder.unlabelled(tree.words) for tree in self.train])
        teacher = self.new_learner(TEACHER, common_features(counts, least=3), encoder)
        teacher.fit(lambda: self.gold(teacher, self.train), epochs=22, peak_rate=3e-3)
        return teacher

    def label_corpus(self) -> tuple[Encoder, list[Example]]:
        teacher = self.stage("teacher", self.teach)
        sentences = (split_tokens(sentence) for text in self.texts() for sentence in split_sentences(text))
        examples = [
            teacher.encoder.unlabelled([token.rstrip() for token in tokens])
            for tokens in sentences
            if len(tokens) <= LONGEST_SENTENCE and random.random() < 0.35
        ]
        teacher.label(examples)
        return teacher.encoder, examples

    def study(self) -> Learner:
        encoder, silver = self.stage("silver", self.label_corpus)
        counts = encoder.word_counts(silver + 8 * [encoder.unlabelled(tree.words) for tree in self.train])
        student = self.new_learner(STUDENT, common_features(counts, least=45), encoder)
        student.fit(
            lambda: self.gold(student, self.train) + random.sample(silver, 55_000), epochs=16, peak_rate=4e-3
        )
        return student

    def label_clinical(self) -> list[Tree]:
        sentences = (split_tokens(sentence) for text in self.texts() for sentence in split_sentences(text))
        short = (tokens for tokens in sentences if len(tokens) <= LONGEST_SENTENCE)
        return list(label_with_terms(self.stage("teacher", self.teach), short))

    def polish(self, trees: list[Tree]) -> Learner:
        student = self.stage("student", self.study)
        parsed = self.stage("clinical", self.label_clinical)
        clinical = [student.encoder.labelled(tree, student.inventory) for tree in parsed]
        del parsed
        student.fit(
            lambda: self.gold(student, trees) + random.sample(clinical, 60_000), epochs=4, peak_rate=2e-3
        )
        return student


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path, help="a folder with gold/ and corpus/ (see docs/parser.md)")
    arguments.add_argument("work", type=Path, help="a folder for the stages")
    options = arguments.parse_args()
    options.work.mkdir(exist_ok=True)
    torch.set_flush_denormal(True)
    training = Training(options.data, options.work)
    measured = training.stage("measured", lambda: training.polish(training.train))
    export(measured.network, measured.inventory, options.work / "without-dev")
    shipped = training.stage("shipped", lambda: training.polish(training.train + training.dev))
    export(shipped.network, shipped.inventory, MODEL)


if __name__ == "__main__":
    main()
