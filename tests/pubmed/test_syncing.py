import pytest

from aetio import AetioError, Index
from scripts.imitated_ncbi import Paper
from scripts.scripted_server import Response
from tests.cli.test_commands import aetio


def causing(**pmids):
    return {pmid: Paper(f"Fever is caused by {cause}.") for cause, pmid in pmids.items()}


def names():
    return sorted(entry.name for entry in Index().causes("fever").causes)


@pytest.fixture(autouse=True)
def _files(ncbi):
    ncbi.publish("baseline/pubmed31n0001", causing(gout=1, sepsis=2))
    ncbi.publish("baseline/pubmed31n0002", causing(lupus=3, malaria=4))
    ncbi.publish("updatefiles/pubmed31n0003", causing(measles=1), deleted=[2])
    ncbi.publish("updatefiles/pubmed31n0004", {3: Paper("Fever is caused by lupus.", retracted=True)})


def test_revisions_deletions_and_retractions_apply_in_order_and_once(ncbi):
    assert "2 files to go" in aetio("index", "sync", "--source", ncbi.server.url, "--limit", 2).stderr
    assert names() == ["gout", "lupus", "malaria", "sepsis"]
    assert Index().sync(ncbi.server.url).last == "pubmed31n0004.xml.gz"
    assert names() == ["malaria", "measles"]
    assert Index().sync(ncbi.server.url).added.files == 0
    assert sum(call.path.endswith(".gz") for call in ncbi.server.calls) == 4


def test_a_bad_download_is_repeated_and_never_applied(ncbi):
    ncbi.faults["0003.xml.gz"] = [lambda body: body[:-9]] * 6
    with pytest.raises(AetioError, match=r"pubmed31n0003\.xml\.gz: it does not match its MD5"):
        Index().sync(ncbi.server.url)
    assert names() == ["gout", "lupus", "malaria", "sepsis"]
    assert Index().sync(ncbi.server.url).added.files == 2


def test_an_error_page_or_a_gap_is_not_up_to_date(ncbi):
    ncbi.faults["updatefiles/"] = [Response(b"<html>Service unavailable</html>")] * 5
    with pytest.raises(AetioError, match="no list of files"):
        Index().sync(ncbi.server.url)
    del ncbi.files["/updatefiles/pubmed31n0003.xml.gz.md5"], ncbi.files["/updatefiles/pubmed31n0003.xml.gz"]
    with pytest.raises(AetioError, match=r"pubmed31n0003\.xml\.gz is missing"):
        Index().sync(ncbi.server.url)


def test_a_new_baseline_replaces_the_old_but_not_the_users_own(ncbi, write_corpus, tmp_path):
    Index().add(write_corpus("Fever is caused by typhus."))
    Index().sync(ncbi.server.url)
    ncbi.files.clear()
    ncbi.publish("baseline/pubmed32n0001", causing(dengue=5))
    ncbi.publish("baseline/pubmed32n0002", causing(malaria=4))
    (tmp_path / "baseline").mkdir()
    for path, content in ncbi.files.items():
        (tmp_path / path[1:]).write_bytes(content)
    Index().sync(tmp_path)
    assert names() == ["dengue", "malaria", "measles", "typhus"]
    ncbi.publish("updatefiles/pubmed32n0003", {})
    Index().sync(ncbi.server.url)
    assert names() == ["dengue", "malaria", "typhus"]
