import shutil

import pytest

from aetio import AetioError, Index

SENTENCES = [
    "The fever was caused by malaria.",
    "The fever was caused by typhoid.",
    "The fever was caused by pancreatitis.",
    "The fever was caused by acute pancreatitis.",
    "The headache was caused by malaria.",
    "Fever was associated with sarcoidosis.",
    "The fever was not caused by gout.",
    "Malaria is caused by Plasmodium falciparum.",
]


@pytest.fixture
def index(index_of):
    return index_of(*SENTENCES)


def listed(index, *symptoms, **options):
    return {cause.name: cause.documents for cause in index.causes(*symptoms or ["fever"], **options).causes}


def test_a_rejection_holds_for_that_symptom_wherever_it_is_asked(index):
    assert index.chains("fever")
    index.review("Pyrexia").reject("malaria")
    assert listed(index) == {"pancreatitis": 2, "typhoid": 1}
    assert ("malaria", "rejected") in [(one.name, one.status) for one in index.causes("fever").set_aside]
    assert [one.symptoms for one in index.causes("fever", "headache").causes if one.name == "malaria"] == [
        ["headache"]
    ]
    assert [effect.name for effect in index.effects("malaria").effects] == ["headache"]
    assert index.chains("fever") == []
    assert "malaria" in listed(index, curated=False)
    index.review("fever").restore("malaria")
    assert "malaria" in listed(index)


def test_a_rejection_takes_the_variants_with_it(index):
    index.review("fever").reject("pancreatitis")
    assert listed(index) == {"malaria": 1, "typhoid": 1}


def test_accepting_lists_what_was_set_aside_but_never_a_denial(index):
    review = index.review("fever")
    review.accept("sarcoidosis")
    assert [(one.name, one.status) for one in index.causes("fever").causes if one.accepted] == [
        ("sarcoidosis", "associated")
    ]
    with pytest.raises(AetioError, match="every sentence about it is negated"):
        review.accept("gout")


def test_merge_rename_and_undo(index):
    review = index.review("fever")
    review.merge("typhoid", "malaria")
    review.rename("malaria", "tropical infection")
    assert listed(index) == {"pancreatitis": 2, "tropical infection": 2}
    review.merge("tropical infection", "pancreatitis")
    assert listed(index) == {"pancreatitis": 4}
    assert review.undo() == "merged tropical infection into pancreatitis"
    review.undo(review.decisions()[0].id)
    assert listed(index) == {"pancreatitis": 2, "tropical infection": 1, "typhoid": 1}
    with pytest.raises(AetioError, match="Did you mean typhoid"):
        review.reject("tyhpoid")


def test_decisions_survive_deleting_the_index_and_new_parents(index_of, write_corpus):
    index = index_of(SENTENCES[0], SENTENCES[3])
    index.review("fever").reject("malaria")
    index.review("fever").rename("acute pancreatitis", "AP")
    shutil.rmtree(index.folder)
    Index(index.folder).add(write_corpus(*SENTENCES[::-1]))
    assert listed(Index(index.folder)) == {"AP": 1, "pancreatitis": 1, "typhoid": 1}


def test_a_saved_symptom_tells_what_is_new(index, write_corpus):
    review = index.review("fever")
    review.save()
    assert (index.saved_symptoms(), review.news()) == (["fever"], (0, 0))
    index.add(write_corpus(*SENTENCES, "The fever was caused by dengue.", "Malaria caused her fever."))
    new = {one.name: one.new_documents for one in index.causes("fever").causes if one.new_documents}
    assert (new, review.news()) == ({"dengue": 1, "malaria": 1}, (1, 1))
    review.save()
    assert review.news() == (0, 0)
    review.unsave()
    assert index.saved_symptoms() == []


def test_completion_offers_what_the_index_can_answer(index):
    assert (index.complete("FEV")[0], index.complete("pyrex")[0], index.complete("jaun")) == (
        "fever",
        "pyrexia",
        [],
    )
