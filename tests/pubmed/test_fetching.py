import json
import time
from datetime import date, timedelta
from itertools import pairwise
from urllib.parse import parse_qsl

import pytest

from aetio import AetioError, Index
from aetio.index import chunks
from aetio.pubmed.eutils import EUtilities
from aetio.pubmed.fetching import symptom_query
from scripts.imitated_ncbi import Paper, article_set
from scripts.scripted_server import Response, scripted
from tests.cli.test_commands import aetio

KEY = "0123456789abcdef"
PAPERS = {1: "Uremia causes hiccups.", 2: "Singultus was caused by stroke.", 3: "Gout causes pain."}


@pytest.fixture(autouse=True)
def _papers(ncbi):
    ncbi.papers = {pmid: Paper(text) for pmid, text in PAPERS.items()}


def names():
    return sorted(entry.name for entry in Index().causes("hiccups").causes)


def test_from_nothing_to_an_answer_within_the_rate_limit(ncbi, monkeypatch):
    times = []
    with scripted(lambda call: (times.append(time.monotonic()), ncbi(call))[1]) as server:
        monkeypatch.setenv("AETIO_EUTILS_URL", server.url)
        monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
        result = aetio("causes", "hiccups", "pain", "--fetch", "--format", "json")
    causes = {entry["name"]: entry["evidence"][0]["url"] for entry in json.loads(result.stdout)["causes"]}
    assert causes == {
        name: f"https://pubmed.ncbi.nlm.nih.gov/{at}/"
        for at, name in enumerate(["uremia", "stroke", "gout"], 1)
    }
    assert "National Library of Medicine" in result.stderr
    assert len(times) == 4
    assert all(later - earlier >= 1 for earlier, later in pairwise(times[::3]))
    assert (
        dict(parse_qsl(server.calls[0].body.decode())).items()
        >= {"tool": "aetio", "email": "me@example.org"}.items()
    )


def test_only_what_is_new_or_newly_retracted_is_fetched_again(ncbi):
    Index().fetch_symptom("hiccups")
    ncbi.papers[4], ncbi.papers[1].retracted, ncbi.fetched = Paper("Tetanus causes hiccups."), True, []
    assert Index().fetch_symptom("hiccups").known == 1
    assert (sorted(ncbi.fetched), names()) == ([1, 4], ["stroke", "tetanus"])
    assert Index().fetch_symptom("hiccups").added.documents == 0


def test_a_search_passes_the_cap_by_day_and_within_one_day(ncbi):
    days = {pmid: date(2001, 1, 1) + timedelta(pmid // 10 * (pmid > 10_500)) for pmid in range(1, 23_001)}
    ncbi.papers = {pmid: Paper("pain", day) for pmid, day in days.items()}
    service = EUtilities()
    with service.client:
        assert sorted(service.search("pain", None).pmids) == list(days)
        assert service.search("pain", 3) == (23_000, [23_000, 22_999, 22_998])


FAULTS = [
    Response(json.dumps({"error": "API rate limit exceeded", "api-key": KEY}).encode(), 429),
    Response(b"", 502),
    Response(b"<!DOCTYPE html><html><body>Down for maintenance</body></html>"),
    Response(f"<eSearchResult><ERROR>Search Backend failed: {KEY}</ERROR></eSearchResult>".encode()),
    Response(b""),
    lambda body: body[:-20],
]


@pytest.mark.parametrize("tool", ["esearch.fcgi", "efetch.fcgi"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_is_retried_and_is_never_no_results(ncbi, monkeypatch, tool, fault):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    ncbi.faults[tool] = [fault] * 7
    with pytest.raises(AetioError, match="did not give") as raised:
        Index().fetch_symptom("hiccups")
    assert KEY not in str(raised.value) + "".join(call.path for call in ncbi.server.calls)
    Index().fetch_symptom("hiccups")
    assert names() == ["stroke", "uremia"]


def test_short_replies_are_noticed(ncbi):
    ncbi.faults = {
        "esearch.fcgi": [lambda body: body.replace(b"<Id>1</Id>", b"")],
        "efetch.fcgi": [lambda _: article_set({1: ncbi.papers[1]})],
    }
    assert Index().fetch_symptom("hiccups").added.documents == 2
    assert [record.place for record in Index().fetch_pmids([99]).added.skipped] == ["PMID 99"]


def test_an_interrupted_download_resumes(ncbi, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 10_000)
    ncbi.papers = {pmid: Paper("Gout causes pain.") for pmid in range(1, 451)}
    ncbi.faults["efetch.fcgi"] = [None, Response(b"", 403)]
    with pytest.raises(AetioError, match="403"):
        Index().fetch("pain")
    assert Index().info().documents == 200
    assert (Index().fetch("pain").added.documents, Index().info().documents) == (250, 450)


def test_a_name_stays_text_in_the_query():
    assert (
        symptom_query('zorb"[au] OR *', "zorb")
        == '("zorb au or"[tiab] OR "zorb au ors"[tiab]) AND hasabstract'
    )


def test_recorded_replies(ncbi, shared):
    folder, service = shared / "data/formats/eutils", EUtilities()
    ncbi.faults["esearch.fcgi"] = [Response((folder / "esearch8.xml").read_bytes())]
    with service.client:
        assert service.search("abcXYZ", None) == (0, [])
        for name, message in (
            ("esearch1.xml", "promised 63 papers, but listed 20"),
            ("pubmed3.html", "no search result"),
        ):
            ncbi.faults["esearch.fcgi"] = [Response((folder / name).read_bytes())] * 5
            with pytest.raises(AetioError, match=message):
                service.search("biopython", None)


def test_titles_among_abstracts_are_fetched_also_after_a_failed_run(tmp_path):
    (tmp_path / "own.csv").write_text("id,pmid,title,abstract\na,1,A title,\nb,3,Another,Gout causes pain.\n")
    (tmp_path / "cut.jsonl").write_text('{"id": "c", "abs')
    command = "index", "add", tmp_path / "own.csv", tmp_path / "cut.jsonl", "--fetch"
    aetio(*command, status=1)
    (tmp_path / "cut.jsonl").write_text('{"id": "c", "abstract": "Mended."}')
    aetio(*command)
    assert names() == ["uremia"]


def test_a_reply_without_any_listed_paper_is_a_failure(ncbi):
    ncbi.faults["efetch.fcgi"] = [Response(article_set({}))] * 5
    with pytest.raises(AetioError, match="none of the papers"):
        Index().fetch_symptom("hiccups")
