import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from aetio import AetioError, Index, Seed
from aetio.journal import Journal
from tests.relations import CAUSED_BY, SENTENCES


def test_writers_at_once_lose_no_step(tmp_path):
    def write(number):
        Journal(tmp_path / "work", "topic").add("name", "act", {"number": number})

    with ThreadPoolExecutor(8) as writers:
        list(writers.map(write, range(40)))
    assert sorted(step.details["number"] for step in Journal(tmp_path / "work", "topic").steps()) == list(
        range(40)
    )


def test_asking_writes_nothing(sample_index):
    assert sample_index.causes("jaundice").causes
    assert not sample_index.work.exists()


def test_a_damaged_or_later_file_is_named_and_left_alone(tmp_path):
    (damaged := tmp_path / "damaged").write_text("not a database" * 20)
    with pytest.raises(AetioError, match="damaged, which holds your decisions"):
        Journal(damaged, "topic").add("name", "act", {})
    assert damaged.read_text() == "not a database" * 20
    with closing(sqlite3.connect(tmp_path / "later")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(AetioError, match="later aetio"):
        Journal(tmp_path / "later", "topic").steps()


def test_work_of_format_1_opens_whole(index_of):
    folder = index_of(
        *SENTENCES, "The fever was caused by typhoid.", "The fever was caused by quuxosis."
    ).folder
    index = Index(folder)
    shutil.copy(Path(__file__).with_name("work_format_1.db"), index.work)
    work = index.bootstrap("old set")
    state = work.state()
    assert (state.round, state.slots.cause_name, state.patterns(accepted=True)) == (2, "reason", [CAUSED_BY])
    assert state.seeds_that_are("wrong") == [Seed("cough", "asthma")]
    assert list(state.marks[CAUSED_BY]) == [work.sample(CAUSED_BY, 1)[0].place]
    assert [(one.name, one.documents, one.accepted) for one in index.causes("fever").causes] == [
        ("ague", 4, True)
    ]
    assert index.causes("cough").causes == []
    assert (index.saved_symptoms(), index.review("fever").news()) == (["fever"], (0, 0))
