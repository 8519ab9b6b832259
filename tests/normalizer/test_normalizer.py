import pytest

from aetio.normalizer import Kind, default_vocabulary, find_abbreviations, fingerprint

SAME_SPELLING = [
    ("Crohn's disease", "Crohn disease"),
    ("haemolytic anaemia", "hemolytic anemia"),
    ("liver metastases", "Liver metastasis"),
    ("dissection of the aorta", "aorta dissection"),
    ("type II diabetes", "diabetes type 2"),
    ("non-Hodgkin lymphoma", "nonHodgkin lymphoma"),
    ("β-thalassemia", "beta thalassaemia"),
    ("Ménière disease", "Meniere's disease"),
]
DIFFERENT = [
    ("hypotension", "hypertension"),
    ("hepatitis A", "hepatitis C"),
    ("hepatitis A", "hepatitis"),
    ("type 1 diabetes", "type 2 diabetes"),
    ("dysphagia", "dysphasia"),
    ("ileum", "ilium"),
    ("vitamin A", "vitamin A deficiency"),
    ("absence seizures", "absence of seizures"),
    ("left-to-right shunt", "right-to-left shunt"),
]


@pytest.mark.parametrize(("one", "other"), SAME_SPELLING)
def test_spellings_share_a_fingerprint(one, other):
    assert fingerprint(one) == fingerprint(other)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_things_stay_apart(one, other):
    lookup = default_vocabulary().lookup
    assert fingerprint(one) != fingerprint(other)
    assert lookup(one) is None or lookup(one) != lookup(other)


def test_the_vocabulary_knows_synonyms_kinds_and_broader_terms():
    vocabulary = default_vocabulary()
    assert {vocabulary.lookup(name).id for name in ("hiccups", "hiccough", "singultus")} == {"MESH:D006606"}
    assert vocabulary.lookup("cisplatin").kind is Kind.CHEMICAL
    assert vocabulary.lookup("jaundice").id in vocabulary.ancestors(
        vocabulary.lookup("obstructive jaundice").id
    )
    assert vocabulary.lookup("TIC") is None
    assert vocabulary.suggest("jaundise")[0] == "jaundice"


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["We saw multiple sclerosis (MS) twice."], {"MS": "multiple sclerosis"}),
        (["An MI (myocardial infarction) followed."], {"MI": "myocardial infarction"}),
        (["Heart failure (HF; n = 3) was seen."], {"HF": "Heart failure"}),
        (["It was multiple.", "Sclerosis (MS) followed."], {}),
        (["Pain fell (p < 0.05) in two groups (ii)."], {}),
        (["It has ubiquitin(Ub) in it."], {"Ub": "ubiquitin"}),
        (["Vessels (blood-brain barrier, BBB) leak."], {"BBB": "blood-brain barrier"}),
        (["BACKGROUND:Fabry disease (FD) is rare."], {"FD": "Fabry disease"}),
        (["Risk rose with gout (RR 2.9) and rash (RR 2.5), in controls (Group C)."], {}),
        (["Two had multiple myeloma (MM)."], {"MM": "multiple myeloma"}),
        (["Risk rose (adjusted odds ratio [AOR] 2.1)."], {"AOR": "adjusted odds ratio"}),
        (["We gave 10 mg of morphine (10 mg) to the workers in welding sheds (welders)."], {}),
    ],
)
def test_abbreviations(sentences, expected):
    assert find_abbreviations(sentences) == expected
