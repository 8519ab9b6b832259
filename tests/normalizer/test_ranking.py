import numpy as np
import pytest

from aetio.normalizer.formats.rows import Row, records_of
from aetio.normalizer.hints import find_hints
from aetio.normalizer.likeness import LIKENESSES, Likeness
from aetio.normalizer.linker import Linker
from aetio.normalizer.network import Network, read_network, write_network
from aetio.normalizer.records import MemoryRecords
from aetio.normalizer.vocabulary import Vocabulary
from scripts.vocabulary.substitutes import learn_substitutes


def vocabulary_of(*names):
    return Vocabulary(MemoryRecords(records_of(Row(name, name) for name in names)))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("hypotensive", "hypotension"),
        ("retinal toxicity", "retinal diseases"),
        ("nephrotoxic", "nephrotoxicity"),
        ("singultus", "hiccup"),
    ],
)
def test_a_hint_proposes_a_concept_without_merging(text, name):
    names = ("hypotension", "hypertension", "retinal diseases", "retinal vasculitis", "nephrotoxicity")
    link = Linker(vocabulary_of(*names, "hiccup", "sinusitis"), threshold=0).link(text)
    assert (link.concept, link.candidates[0].name) == (None, name)


def test_a_span_is_as_strong_as_its_share_of_the_words():
    words = ("odd", "nightly", "chest", "pain")
    assert find_hints(" ".join(words), words, vocabulary_of("chest pain"))["chest pain"]["span"] == 0.5


def test_an_own_vocabulary_is_reworded_and_uninverted():
    vocabulary = vocabulary_of("Retinal Diseases", "Pain, Chest", "renal tumor", "kidney neoplasm", "renal")
    assert vocabulary.lookup("disorder of the retina").id == "Retinal Diseases"
    assert vocabulary.lookup("thoracic pain").id == "Pain, Chest"
    assert vocabulary.lookup("renal tumor").id == "renal tumor"
    assert vocabulary.lookup("kidney neoplasm").id == "kidney neoplasm"
    assert vocabulary.lookup("kidney") is None


def test_a_real_word_is_not_respelled():
    linker = Linker(vocabulary_of("dysphagia"))
    assert linker.respelled(("dysphasia", "dysphagya")) == ("dysphasia", "dysphagia")


def test_likeness_weighs_words_by_rarity():
    likeness = Likeness(("acute", "retina", "toxicity"), lambda word: 2 if word == "retina" else 1)
    assert dict(zip(LIKENESSES, likeness.to_term(["retina", "disease"]), strict=True)) == pytest.approx(
        {
            "name covered": 2 / 4,
            "term covered": 2 / 3,
            "specific name covered": 1,
            "specific term covered": 1,
            "last word covered": 0,
            "same words": 0,
            "other label": 0,
        }
    )


def test_substitutes_come_from_terms_that_differ_in_one_word():
    learnt = learn_substitutes(
        [["ear ache", "pain of ear", "ear", "sore auricle"], ["ear ache"], ["ear wax"]]
    )
    assert learnt == {"ache": {"pain": pytest.approx(0.5)}, "pain": {"ache": pytest.approx(0.5)}}


def test_a_network_survives_its_file(tmp_path):
    path = tmp_path / "weights.tsv"
    write_network(Network(np.array([[1.0, 2.0], [0.5, -1.0]]), np.array([3.0])), path, ("a", "b"))
    assert read_network(path, ("a", "b")).logits(np.array([[1.0, 0.0], [0.0, 2.0]])).tolist() == [7, 1]
