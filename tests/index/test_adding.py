import gzip
import json
import random
from dataclasses import replace

import pytest

from aetio import AetioError, Index
from aetio.api import filling, folder
from aetio.extractor.rules import default_rules
from aetio.index import chunks, tasks
from aetio.index.draft import open_draft
from aetio.index.snapshot import open_snapshot
from aetio.samples import ABSTRACTS

CAUSES = ["malaria", "sepsis", "lupus", "lymphoma", "influenza"]


def paper(id, cause):
    return {"id": str(id), "title": f"Case {id}.", "abstract": f"Her fever was caused by {cause}."}


def stored(index):
    return [(mention.document, mention.cause.text) for mention in index.extract()]


def segment_files(index):
    return {path.name for path in index.folder.glob("*.segment")}


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 500)
    monkeypatch.setattr(tasks, "_SLICE_TOKENS", 25)


def test_adding_a_document_again_replaces_it(index_of, write_corpus):
    index = index_of(paper(1, "malaria"), paper(2, "sepsis"), paper(3, "sepsis"), paper(2, "gout"))
    added = index.add(write_corpus(paper(1, "lupus")))
    assert (added.documents, added.replaced) == (1, 1)
    assert sorted(stored(index)) == [("1", "lupus"), ("2", "gout"), ("3", "sepsis")]
    assert (index.info().documents, index.info().sentences, index.info().tokens) == (3, 6, 30)


def test_pubmed_deletions_apply(index_of, tmp_path):
    index = index_of(paper("pmid:1", "malaria"), paper("pmid:2", "sepsis"))
    update = tmp_path / "update.xml"
    update.write_text("<PubmedArticleSet><DeleteCitation><PMID>1</PMID></DeleteCitation></PubmedArticleSet>")
    index.add(update)
    assert stored(index) == [("pmid:2", "sepsis")]


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize(("seed", "jobs"), [(0, 1), (1, 1), (2, 2), (3, 3)])
def test_any_history_leaves_the_last_version_of_each_document(seed, jobs, write_corpus):
    chance, index, expected = random.Random(seed), Index(), {}
    for _ in range(3):
        files = []
        for _ in range(chance.randint(1, 6)):
            papers = [
                (str(chance.randrange(150)), chance.choice(CAUSES)) for _ in range(chance.choice([1, 4, 60]))
            ]
            expected |= dict(papers)
            files.append(write_corpus(*(paper(*pair) for pair in papers)))
        index.add(*files, jobs=jobs)
        assert sorted(stored(index)) == sorted(expected.items())
        assert index.info().documents == len(expected)
        assert len(segment_files(index)) == index.info().segments <= 9
        index.check()


@pytest.mark.usefixtures("small_chunks")
def test_workers_and_merges_change_no_answer(sample_index):
    index = Index()
    index.add(ABSTRACTS, jobs=2)
    assert list(index.extract(set_aside=True)) == list(sample_index.extract(set_aside=True))
    assert index.causes("jaundice", evidence=9) == sample_index.causes("jaundice", evidence=9)


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cut_off_file_commits_nothing_of_itself(jobs, write_corpus, tmp_path):
    good, later = write_corpus(*(paper(id, "malaria") for id in range(9))), write_corpus(paper("z", "gout"))
    whole = write_corpus(*(paper(id, "sepsis") for id in range(200)))
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(whole.read_bytes()[:-20])
    index = Index()
    with pytest.raises(AetioError, match=r"cut\.jsonl, line 200: .*cut off.*The file before it was added"):
        index.add(good, cut, later, jobs=jobs)
    assert stored(index) == [(str(id), "malaria") for id in range(9)]
    assert len(segment_files(index)) == index.info().segments


def test_a_cut_off_gzip_file_makes_no_index(tmp_path):
    cut = tmp_path / "cut.jsonl.gz"
    cut.write_bytes(gzip.compress(ABSTRACTS.read_bytes())[:-100])
    with pytest.raises(AetioError, match=r"cut off.*Nothing was added"):
        Index().add(cut)
    assert not Index().folder.exists()


def test_documents_without_text_are_kept(index_of):
    index = index_of({"id": "a", "title": "", "abstract": ""})
    assert (index.info().documents, index.info().tokens, index.causes("fever").causes) == (1, 0, [])


def test_a_reader_keeps_its_snapshot_and_an_index_object_moves_on(index_of, write_corpus):
    index = index_of(paper(1, "malaria"))
    begun = index.extract()
    Index(index.folder).add(write_corpus(paper(1, "lupus")))
    assert [mention.cause.text for mention in begun] == ["malaria"]
    assert stored(index) == [("1", "lupus")]


def test_a_second_writer_is_refused(write_corpus):
    index = Index()
    with open_draft(index.folder), pytest.raises(AetioError, match="Another aetio is writing"):
        index.add(write_corpus("Fever."))


def test_an_index_among_its_input_is_not_read_as_input(tmp_path, write_corpus):
    write_corpus(paper(1, "malaria"))
    index = Index(tmp_path / "index")
    assert [index.add(tmp_path).files, index.add(tmp_path).files] == [1, 1]


def test_stale_mentions_are_derived_again_without_parsing(write_corpus, monkeypatch):
    with monkeypatch.context() as earlier:
        rules = replace(default_rules(), stamp="earlier", find_mentions=lambda _: [])
        for module in (filling, folder):
            earlier.setattr(module, "default_rules", lambda: rules)
        Index().add(write_corpus(paper(1, "malaria"), paper(2, "sepsis"), paper(3, "gout")))
        Index().add(write_corpus(paper(2, "lupus")))
        assert stored(Index()) == []
    monkeypatch.delattr(tasks, "load_parser")
    notices = []
    index = Index(notify=notices.append)
    assert stored(index) == stored(index) == [("1", "malaria"), ("3", "gout"), ("2", "lupus")]
    assert len(notices) == 1
    assert all(entry.stamp != "earlier" for entry in open_snapshot(index.folder).manifest.segments)


def test_a_later_format_is_refused(index_of):
    index = index_of("Fever.")
    path = index.folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"aetio_index_format": 2}))
    with pytest.raises(AetioError, match="Upgrade aetio"):
        index.info()
