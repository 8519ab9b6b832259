import pytest

from aetio.extractor.term_tagger import find_terms
from aetio.extractor.traits import TRAITS, find_traits
from aetio.index.documents import StoredDocument
from aetio.index.terms import ENTITY_TYPES
from aetio.normalizer import default_vocabulary
from aetio.syntax.backends import load_parser


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["Aspirin eased her chest pains."], [("Aspirin", "chemical"), ("chest pains", "symptom")]),
        (
            ["Crohn's disease and haemolytic anaemia."],
            [("Crohn's disease", "disease"), ("haemolytic anaemia", "symptom")],
        ),
        (
            ["He had shortness of breath and yellow fever."],
            [("shortness of breath", "symptom"), ("yellow fever", "disease")],
        ),
        (["Guillain-Barré syndrome is rare."], [("Guillain-Barré syndrome", "disease")]),
        (["We saw a zorbitis of the liver."], [("zorbitis", "other")]),
        (["It hit the chest", "Pain followed."], [("Pain", "symptom")]),
        (["The TIC rose."], []),
    ],
)
def test_terms(sentences, expected):
    forest = load_parser().parse(sentences)
    terms, texts = find_terms(forest), [forest.forms[form].text for form in forest.form]
    found = [
        ("".join(texts[start:end]).strip(), *terms.entities[entity])
        for start, end, entity in zip(terms.start, terms.end, terms.entity, strict=True)
    ]
    assert [(text, ENTITY_TYPES[type]) for text, type, _ in found] == expected
    assert all(concept == getattr(default_vocabulary().lookup(text), "id", "") for text, _, concept in found)


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        ("We report a case of gout in a 72-year-old patient.", "", {"human", "elderly", "case-report"}),
        ("A 3 month old patient was bitten by a dog.", "", {"human", "infant"}),
        ("Adult rats were given placebo.", "", {"animal", "trial"}),
        ("Rats were studied in this review.", "Humans|Child|Case Reports", {"human", "child", "case-report"}),
        ("Gout hurts.", "Journal Article", {"human"}),
    ],
)
def test_traits(text, labels, expected):
    (bits,) = find_traits([StoredDocument("a", 0, 0, 0, 0, 1, labels)], load_parser().parse([text]))
    assert {trait for trait, bit in TRAITS.items() if bits & bit} == expected
