import math
import sys
from collections import Counter

import pytest

from aetio.errors import AetioError
from aetio.normalizer.formats.rows import Row, records_of
from aetio.normalizer.linker import Linker
from aetio.normalizer.ngrams import NgramIndex
from aetio.normalizer.records import MemoryRecords
from aetio.normalizer.reranker import DenseReranker
from aetio.normalizer.vocabulary import Vocabulary

DIFFERENT = [
    ("hypotension", "hypertension"),
    ("hypetension", "hypertension"),
    ("hypnatremia", "hyponatremia"),
    ("severe hypokalemic paralysis", "severe hyperkalemic paralysis"),
    ("hepatitis A", "hepatitis C"),
    ("hepatitis Q", "hepatitis"),
    ("type 1 diabetes", "type 2 diabetes"),
    ("dysphasia", "dysphagia"),
    ("ilium", "ileum"),
    ("iliitis", "ileitis"),
    ("urethritis", "ureteritis"),
    ("macrocytic anemia", "microcytic anemia"),
    ("biotin deficiency", "biotin"),
    ("cortisol excess", "cortisol deficiency"),
    ("non-small cell lung cancer", "small cell lung cancer"),
    ("pseudoachalasia", "achalasia"),
    ("absence of seizures", "absence seizures"),
    ("left-to-right shunt", "right-to-left shunt"),
    ("anemia due to bleeding", "bleeding due to anemia"),
    ("heart", "heart disease"),
    ("spinal canal disease", "spinal canal"),
    ("median arcuate ligament", "median arcuate ligament syndrome"),
    ("sodium sulfite", "sodium sulfate"),
]


@pytest.fixture(scope="module")
def linker():
    return Linker()


def linker_of(*rows, **options):
    return Linker(Vocabulary(MemoryRecords(records_of(rows))), **options)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hiccoughs", "hiccup"),
        ("multiple sclerosis (MS)", "multiple sclerosis"),
        ("MS (multiple sclerosis)", "multiple sclerosis"),
        ("pancreatitis acute", "acute pancreatitis"),
        ("myocardial infarcton", "myocardial infarction"),
        ("pnuemonia", "pneumonia"),
        ("diarhea", "diarrhea"),
        ("esohpageal varices", "esophageal varices"),
    ],
)
def test_links(linker, text, name):
    link = linker.link(text)
    assert (link.text, link.name, link.group) == (text, name, link.concept)
    assert link.candidates[0].concept == link.concept


def test_an_unsure_name_keeps_its_text_and_gets_candidates(linker):
    link = linker.link("smoldering pancreatitis")
    assert (link.concept, link.name) == (None, link.text)
    assert "pancreatitis" in link.candidates[0].name
    assert link.group == linker.link("Smoldering-pancreatitis").group


@pytest.mark.parametrize("text", ["???", "黄疸", "a", "x" * 5000, "and", "of", ", and or"])
def test_odd_names_stay_unlinked(linker, text):
    assert linker.link(text).concept is None


def test_the_threshold_leaves_near_matches_unlinked():
    row = Row("A", "acute pancreatitis")
    assert linker_of(row, threshold=0).link("pancreatitis acute").concept == "A"
    assert linker_of(row, threshold=1).link("pancreatitis acute").concept is None
    assert linker_of(row, threshold=1).link("Acute pancreatitis").concept == "A"


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_things_are_never_merged(linker, one, other):
    assert linker.link(one).group != linker.link(other).group
    assert linker_of(Row("A", other), threshold=0).link(one).concept is None


def test_a_contested_name_goes_to_the_concept_that_it_heads_or_to_none():
    linker = linker_of(Row("A", "angina", ["chest trouble"]), Row("B", "quinsy", ["angina", "chest trouble"]))
    assert linker.link("angina").concept == "A"
    assert linker.link("chest trouble").concept is None
    assert {candidate.concept for candidate in linker.link("chest trouble").candidates} == {"A", "B"}


def test_an_acronym_links_only_as_written():
    linker = linker_of(Row("A", "chronic obstructive lung disease", ["COLD"]), Row("B", "GOUT"), threshold=0)
    assert [linker.link(name).concept for name in ("COLD", "cold", "gout")] == ["A", None, "B"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("breast and ovarian cancer", ["breast cancer", "ovarian cancer"]),
        (
            "colorectal, gastric, and ovarian cancers",
            ["colorectal cancer", "gastric cancer", "ovarian cancer"],
        ),
        ("cancer of the breast or ovary", ["breast cancer", "ovarian cancer"]),
        ("liver/kidney failure", ["liver failure", "renal failure"]),
        ("hepatitis B and C", ["hepatitis B", "hepatitis C"]),
        ("fever and chest pain", ["fever", "chest pain"]),
        ("hand, foot and mouth disease", []),
    ],
)
def test_composites(linker, text, names):
    link = linker.link(text)
    assert [part.name for part in link.parts] == names
    assert (link.concept is None) == bool(names)


def test_the_reranker_reorders_candidates():
    rows = Row("A", "renal colic"), Row("B", "renal cyst")
    for liked in ("colic", "cyst"):
        linker = linker_of(*rows, reranker=lambda _, terms, liked=liked: [liked in term for term in terms])
        assert liked in linker.link("renal trouble").candidates[0].name


def test_the_reranker_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(AetioError, match=r"pip install 'aetio\[models\]'"):
        DenseReranker()


def test_the_index_gives_the_cosines_of_a_naive_one():
    terms = ["banana", "ban", "nana banana", "a", "kiwi 2"]

    def grams(text):
        return {f" {text} "[at : at + 3] for at in range(len(text))}

    counts = Counter(gram for term in terms for gram in grams(term))

    def weight(some):
        return sum((math.log((1 + len(terms)) / (1 + counts[gram])) + 1) ** 2 for gram in some)

    for query in ("bananas", "a kiwi", "zzz"):
        ours = grams(query)
        expected = {
            at: weight(ours & grams(term)) / math.sqrt(weight(ours) * weight(grams(term)))
            for at, term in enumerate(terms)
            if ours & grams(term)
        }
        assert dict(zip(*NgramIndex(terms).nearest(query), strict=True)) == pytest.approx(expected, rel=1e-5)
