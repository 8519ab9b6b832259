import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aetio.corpus import read_records
from aetio.samples import ABSTRACTS
from aetio.syntax.backends import load_parser
from aetio.syntax.builtin import MODEL
from aetio.syntax.decoding import decode_trees
from aetio.syntax.sentences import split_sentences
from aetio.syntax.trees import Tree
from scripts.training.treebanks import attachment_scores, read_treebank
from tests.handmade import is_well_formed, named_edges


def parse(*sentences):
    return list(load_parser().parse(sentences).trees())


def test_parses_a_clinical_sentence():
    (tree,) = parse("Gallstones can cause obstructive jaundice.")
    assert [form.tag for form in tree.forms] == ["NNS", "MD", "VB", "JJ", "NN", "."]
    assert {"cause nsubj Gallstones", "cause dobj jaundice", "jaundice amod obstructive"} <= named_edges(tree)


@given(st.lists(st.text(min_size=1).map(str.strip).filter(bool), max_size=5))
def test_any_text_gives_well_formed_trees(sentences):
    trees = parse(*sentences)
    assert [tree.text for tree in trees] == sentences
    assert all(map(is_well_formed, trees))


@pytest.mark.parametrize("unit", ["fever, ", "word "])
def test_no_sentence_is_too_long(unit):
    (tree,) = parse(unit * 5000 + "end.")
    assert tree.text == unit * 5000 + "end."
    assert is_well_formed(tree)


def test_a_parse_does_not_depend_on_its_neighbours():
    sentences = [text for record in read_records(ABSTRACTS) for text in split_sentences(record.abstract)]
    assert parse(*sentences) == [tree for sentence in sentences for tree in parse(sentence)]


@given(st.integers(1, 12), st.integers(0, 1000))
def test_any_scores_decode_to_trees(length, seed):
    scores = np.random.default_rng(seed).normal(size=(6, length, length)).astype(np.float32)
    for heads in decode_trees(scores).tolist():
        labels = ["root" if head == token else "dep" for token, head in enumerate(heads)]
        assert is_well_formed(Tree([], heads, labels))


def test_the_model_is_under_ten_megabytes():
    assert sum(path.stat().st_size for path in MODEL.iterdir()) < 10_000_000


def test_the_exported_model_still_knows_its_treebank(shared):
    gold = read_treebank(shared / "data/gold/craft/train.conllu.gz")[::20]
    parsed = load_parser().parse_tokens([[form.text for form in tree.forms] for tree in gold])
    assert attachment_scores(gold, parsed.trees())["LAS"] > 90
