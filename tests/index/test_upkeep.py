import json

import pytest

from aetio import AetioError, Index
from aetio.corpus import Document
from aetio.extractor.rules import default_rules
from aetio.index.chunks import Input
from aetio.index.indexer import Added, add_inputs
from aetio.index.manifest import read_manifest
from aetio.samples import ABSTRACTS
from tests.cli.test_commands import aetio

TITLE, ABSTRACT = (
    "Gout as a cause of fever in the elderly",
    "We describe three patients whose fever was caused by gout.",
)


def add(*documents):
    add_inputs(
        Index().folder, [Input(lambda _: documents)], Added(), None, default_rules(), 1, lambda _: None
    )


def ids():
    return sorted({match.document for match in Index().matches("gout")})


def copy(id, title=TITLE, abstract=ABSTRACT, **facts):
    return Document(id, title, abstract, is_copy=True, **facts)


@pytest.mark.parametrize("is_one_file", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("records", "kept"),
    [
        (
            [copy("pmid:1", pmid=1), copy("doi:x", f"<i>{TITLE.upper()}.</i>", f"Background: {ABSTRACT}")],
            ["pmid:1"],
        ),
        ([Document("mine", TITLE, ABSTRACT), copy("title:x", abstract="")], ["mine"]),
        ([Document("a", TITLE, ABSTRACT), Document("b", TITLE, ABSTRACT)], ["a", "b"]),
        ([copy("pmid:1", pmid=1), copy("pmid:2", pmid=2)], ["pmid:1", "pmid:2"]),
        (
            [copy("doi:x"), copy("doi:y", abstract="A different cohort, from another country, had gout.")],
            ["doi:x", "doi:y"],
        ),
        ([Document("pmid:1", TITLE, ABSTRACT, 1), copy("pmc:PMC1", pmid=1)], ["pmc:PMC1", "pmid:1"]),
    ],
)
def test_a_paper_in_two_exports_is_kept_once(records, kept, order, is_one_file):
    for some in [records[::order]] if is_one_file else zip(records[::order]):
        add(*some)
    assert ids() == kept


def test_a_poorer_copy_loses_neither_an_abstract_nor_a_retraction():
    add(
        Document("pmid:1", "Gout.", ABSTRACT, 1),
        Document("pmid:2", "Gout.", "Sepsis causes fever.", 2, retracted=True),
    )
    add(copy("pmid:1", "Gout.", "", pmid=1), copy("pmid:2", "Gout.", "Sepsis causes fever.", pmid=2))
    assert (Index().info().documents, [entry.name for entry in Index().causes("fever").causes]) == (
        2,
        ["gout"],
    )


def test_a_retraction_holds_for_every_record_of_the_paper():
    add(Document("mine", "", ABSTRACT, 7))
    add(Document("pmid:7", "Withdrawn.", "", 7, retracted=True))
    assert [entry.stance for entry in Index().causes("fever").set_aside] == ["retracted"]
    assert Index().verify("fever", "gout").causes[0].status == "unverified"
    assert list(Index().extract()) == list(Index().extract(patterns="drug-effects")) == []


def test_removing_is_all_or_nothing_and_compacting_erases(write_corpus):
    Index().add(
        write_corpus("Secretword gout.", {"id": "b", "pmid": 5, "abstract": "Gout."}, "Gout.", "Gout.")
    )
    assert "no document 'nothing'" in aetio("index", "remove", "0", "nothing", status=1).stderr
    assert json.loads(aetio("index", "remove", "0", "5", "--format", "json").stdout) == {"removed": 2}
    Index().add(write_corpus({"id": "c", "abstract": "Gout."}))
    assert json.loads(aetio("index", "compact", "--format", "json").stdout)["segments"] == 1
    assert ids() == ["2", "3", "c"]
    assert not any(b"Secretword" in path.read_bytes() for path in Index().folder.iterdir())


def test_a_rebuild_changes_no_answer_and_resumes(write_corpus):
    index = Index()
    index.add(ABSTRACTS)
    index.add(write_corpus("Jaundice  was\ncaused by gout.\n\nNo more."))
    before, told = (index.causes("jaundice"), index.document("0")), []

    def interrupt(done, _):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index.rebuild(jobs=1, watch=interrupt)
    with pytest.raises(AetioError, match="no parser"):
        index.rebuild("other")
    index.rebuild(jobs=1, watch=lambda _, total: told.append(total))
    assert told[0] == read_manifest(index.folder).segments[1].tokens
    assert (index.causes("jaundice"), index.document("0")) == before


@pytest.mark.parametrize(
    "earlier", [copy("pmid:1", pmid=1, retracted=True), copy("doi:x", f"RETRACTED: {TITLE}", retracted=True)]
)
@pytest.mark.parametrize("order", [1, -1])
def test_an_exports_retraction_outlives_an_older_pubmed_record(earlier, order):
    for record in [earlier, Document("pmid:1", TITLE, ABSTRACT, 1)][::order]:
        add(record)
    assert (Index().info().documents, Index().causes("fever").causes) == (1, [])


def test_papers_that_share_a_doi_are_all_kept(tmp_path):
    (tmp_path / "list.csv").write_text(
        "Title,Abstract,DOI\nOn gout,Gout hurts.,10.1000/a\nMore gout,It is gout.,10.1000/a\n"
    )
    Index().add(tmp_path / "list.csv")
    assert len(ids()) == 2
