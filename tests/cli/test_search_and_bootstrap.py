import json

import pytest

from tests.cli.test_commands import aetio
from tests.relations import CAUSED_BY, SENTENCES


@pytest.fixture(autouse=True)
def index(index_of, monkeypatch):
    index = index_of(*SENTENCES)
    monkeypatch.setenv("AETIO_INDEX", str(index.folder))
    return index


def records(*arguments, **options):
    return [
        json.loads(line) for line in aetio(*arguments, "--format", "jsonl", **options).stdout.splitlines()
    ]


def test_search(tmp_path):
    query = "<>:sciatica is $caused by <>:endometriosis"
    found = records("search", query, "--limit", 0)
    assert (len(found), found[0]["document"], found[0]["sentence"]) == (6, "0", SENTENCES[0])
    assert found[0]["captures"]["endometriosis"] == {"text": "herniation", "start": 27, "end": 37}
    assert "first 2 matches" in aetio("search", query, "--limit", 2, "--format", "json").stderr
    assert (
        "The [sciatica: fever] was caused by [endometriosis: malaria]."
        in aetio("search", query, "--document", 2).stdout
    )
    assert len(records("search", "caused {mine}", "--list", "mine", "-", input="Asthma\nmalaria\n")) == 2
    assert aetio("search", "zebra", "--format", "json").stdout == "[]\n"
    assert "Did you mean nsubj?\n  a >nsubjj b\n     ^" in aetio("search", "a >nsubjj b", status=1).stderr


def test_search_takes_a_suggestion_and_nothing_is_saved(index):
    best = records("bootstrap", "suggest", "--seed", "sciatica", "herniation")[0]
    assert (best["text"], best["seeds"], best["yield"]) == ("___ was caused by ___", 1, 6)
    assert len(records("search", best["pattern"], "--limit", 0)) == 6
    assert records("bootstrap", "suggest", "--seeds", "-", input="zebra,lion\n") == []
    assert not index.work.exists()


def test_the_loop_by_questions(index):
    answers = ["m", "y", "x", "q", "r", "u", "a", "n", "1", "s", "a", "q"]
    aetio("bootstrap", "review", "mine", "--seed", "sciatica", "herniation", input="\n".join(answers) + "\n")
    state = index.bootstrap("mine").state()
    assert (state.round, len(state.patterns(accepted=True)), len(state.seeds_that_are("wrong"))) == (2, 2, 1)
    assert str(state.precision(CAUSED_BY)).startswith("1 of 2 right")


def test_the_loop_by_commands(tmp_path):
    aetio("bootstrap", "seed", "mine", "--seed", "sciatica", "herniation")
    aetio("bootstrap", "accept", "mine", CAUSED_BY)
    aetio("bootstrap", "next", "mine")
    aetio("bootstrap", "accept", "mine", records("bootstrap", "suggest", "mine")[0]["pattern"])
    assert records("bootstrap", "status", "mine")[0]["pairs"] == [6, 7]
    aetio("bootstrap", "export", "mine", "--output", tmp_path / "mine.patterns")
    assert len(records("extract", "--patterns", tmp_path / "mine.patterns")) == 10


def test_curation_and_export(tmp_path):
    aetio("curate", "rename", "fever", "malaria", "ague")
    assert "1. ague" in aetio("causes", "fever").stdout
    aetio("causes", "fever", "--output", tmp_path / "fever.CSV")
    assert (tmp_path / "fever.CSV").read_text(encoding="utf-8-sig").count("1,ague,") == 3
    assert "csv, xlsx, ris" in aetio("causes", "fever", "--output", tmp_path / "fever.pdf", status=1).stderr
    assert "renamed malaria to ague" in aetio("curate", "show", "fever").stdout
    aetio("curate", "undo", "fever")
    assert "1. malaria" in aetio("causes", "fever").stdout
