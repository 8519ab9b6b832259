import pytest

from aetio import Seed, Slots
from aetio.patterns.bootstrap import pairs, survey
from aetio.patterns.bootstrap.precision import estimate_precision
from tests.relations import CAUSED_BY, PAIRS, SENTENCES

SEED = Seed("sciatica", "herniation")


def plain(suggestion):
    return suggestion.pattern.replace("[tag=FW|NN*]", "").replace("<>", ""), suggestion.wording.text


@pytest.mark.parametrize(
    ("sentence", "pattern", "text"),
    [
        (
            "Sciatica in low back pain is usually caused by disc herniation.",
            "effect: <nsubjpass [lemma=cause] >nmod_by cause:",
            "___ is caused by ___",
        ),
        ("Sciatica secondary to herniations.", "effect: >nmod_secondary_to cause:", "___ secondary to ___"),
        (
            "Herniation is a rare cause of sciatica.",
            "effect: <nmod_of [lemma=cause] >nsubj cause:",
            "___ is a cause of ___",
        ),
        (
            "We saw herniation-induced sciatica.",
            "effect: <nsubjpass [lemma=induce] >nmod_by cause:",
            "___-induced ___",
        ),
        # Directly linked, so the word above both joins the path.
        (
            "Surgeons treat herniation sciatica.",
            "effect: (<dobj [lemma=treat]) >compound cause:",
            "treat ___ ___",
        ),
    ],
)
def test_the_shortest_path_becomes_the_pattern(index_of, sentence, pattern, text):
    assert list(map(plain, index_of(sentence).suggest([SEED]))) == [(pattern, text)]


def test_a_seed_covers_synonyms_and_needs_no_vocabulary(index_of):
    index = index_of(
        "Icterus was caused by gallstones.", "Zorbex binds to quuxin.", "Flarnase binds to wibblin."
    )
    assert index.suggest([Seed("Jaundice", "gallstone")])[0].pattern == CAUSED_BY
    (binds,) = index.suggest([Seed("quuxin", "zorbex")])
    assert (binds.wording.filled({"effect": "target", "cause": "ligand"}), binds.matches) == (
        "[ligand] binds to [target]",
        2,
    )


def test_a_yield_is_what_a_search_finds(sample_index):
    found = sample_index.suggest(
        [Seed("jaundice", "choledocholithiasis"), Seed("jaundice", "pancreatic cancer")], limit=None
    )
    assert len(found) > 5
    assert [one.matches for one in found] == [len(list(sample_index.matches(one.pattern))) for one in found]
    assert all(1 <= one.seeds <= 2 for one in found)


def test_yields_stay_exact_when_the_order_comes_from_a_sample(index_of, monkeypatch):
    monkeypatch.setattr(survey, "_CHEAP", 0)
    monkeypatch.setattr(pairs, "_SAMPLE_RUNS", 3)
    monkeypatch.setattr(pairs, "_SAMPLE_RUN_TOKENS", 10)
    found = index_of(*SENTENCES).suggest([Seed(*pair) for pair in PAIRS])
    assert {one.wording.text: (one.seeds, one.matches) for one in found}["___ was caused by ___"] == (6, 6)


def test_near_duplicates_are_one_suggestion(index_of):
    (one,) = index_of(
        "We report sciatica due to herniation.", "We describe sciatica due to herniation."
    ).suggest([SEED])
    assert one.wording.text == "___ due to ___"
    assert sorted(other.text for other in one.merged) == ["describe ___ due to ___", "report ___ due to ___"]


def test_a_large_yield_of_the_wrong_things_does_not_lead(index_of):
    noise = [
        f"The {thing} preceded the {other}."
        for thing in ("talk", "meal", "walk", "test")
        for other in ("game", "vote", "trip")
    ]
    first, *rest = index_of(*SENTENCES, *noise, "The herniation preceded the sciatica.").suggest([SEED])
    assert first.pattern == CAUSED_BY
    assert max(one.matches for one in rest) > first.matches


def test_a_wrong_pair_demotes_the_patterns_that_find_it(index_of):
    others = {
        "caused": [("cough", "asthma"), ("fever", "malaria")],
        "masked": [("rash", "anemia"), ("tremor", "gout")],
    }
    index = index_of(
        *(f"The {a} was {verb} by {b}." for verb, some in others.items() for a, b in [*some, PAIRS[0]])
    )
    for wrong, best in (("caused", "masked"), ("masked", "caused")):
        assert best in index.suggest([SEED], wrong=[Seed(*others[wrong][0])])[0].wording.text


def test_a_side_can_be_limited_to_a_type(index_of):
    index = index_of(
        "The rash was caused by penicillin.",
        "The rash was caused by measles.",
        "The delay was caused by aspirin.",
    )
    (one,) = index.suggest([Seed("rash", "penicillin")], slots=Slots("condition", "chemical"))
    assert one.matches == 1


@pytest.mark.parametrize(
    ("right", "marked", "low", "high"), [(8, 10, 0.490, 0.943), (0, 5, 0, 0.434), (20, 20, 0.839, 1)]
)
def test_wilsons_interval(right, marked, low, high):
    estimate = estimate_precision(right, marked)
    assert (estimate.low, estimate.high) == pytest.approx((low, high), abs=0.001)


def test_one_wording_with_other_edges_is_one_suggestion(index_of):
    found = index_of("Sciatica due to herniation.", "We report sciatica due to herniation.").suggest([SEED])
    assert [plain(one)[0] for one in found if one.wording.text == "___ due to ___"] == [
        "effect: >nmod_due_to cause:"
    ]


def test_a_later_member_of_a_list_reads_as_a_sentence(index_of):
    (one,) = index_of("The causes of sciatica were gout and herniation.").suggest([SEED])
    assert one.wording.text == "the causes of ___ are ___"
