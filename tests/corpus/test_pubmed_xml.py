import gzip
import re

import pytest

from aetio import AetioError
from aetio.corpus import BadRecord, Deletion, Document, find_files, read_records


def article(pmid=1, title="T", inside="", after=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        f"{inside}</Article>{after}</MedlineCitation></PubmedArticle>\n"
    )


def read(tmp_path, body, prologue="", end="</PubmedArticleSet>"):
    path = tmp_path / "input.xml"
    path.write_text(f"{prologue}<PubmedArticleSet>{body}{end}", encoding="utf-8")
    return list(read_records(path))


def test_mixed_content_sections_and_free_text_dates(tmp_path):
    inside = """
        <Journal><JournalIssue><PubDate>
          <MedlineDate>1998 Dec-1999 Jan</MedlineDate>
        </PubDate></JournalIssue></Journal>
        <Abstract>
          <AbstractText Label="AIM">Counts of 10<sup>9</sup> with H<sub>2</sub>O</AbstractText>
          <AbstractText Label="">Let <m:math xmlns:m="m">
            <m:mi>x</m:mi> <m:mo>=</m:mo><m:mn>2</m:mn></m:math>.</AbstractText>
          <CopyrightInformation>Not text</CopyrightInformation>
        </Abstract>"""
    assert read(tmp_path, article(7, "On <i>E. coli</i> fever", inside)) == [
        Document("pmid:7", "On E. coli fever", "AIM: Counts of 10^9 with H2O\n\nLet x=2.", 7, 1998)
    ]


def test_retractions_and_deletions(tmp_path):
    link = '<CommentsCorrections RefType="RetractionIn"><PMID>9</PMID></CommentsCorrections>'
    body = article(after=f"<CommentsCorrectionsList>{link}</CommentsCorrectionsList>")
    records = read(tmp_path, body + "<DeleteCitation><PMID>2</PMID><PMID>3</PMID></DeleteCitation>")
    assert records == [Document("pmid:1", "T", "", 1, retracted=True), Deletion("pmid:2"), Deletion("pmid:3")]


def test_publication_types_species_and_ages_are_kept(tmp_path):
    types = "<PublicationTypeList><PublicationType>Case Reports</PublicationType></PublicationTypeList>"
    headings = "".join(
        f"<MeshHeading><DescriptorName>{name}</DescriptorName></MeshHeading>"
        for name in ("Gout", "Humans", "Aged")
    )
    (document,) = read(
        tmp_path, article(inside=types, after=f"<MeshHeadingList>{headings}</MeshHeadingList>")
    )
    assert document.labels == ("Aged", "Case Reports", "Humans")


def test_a_bad_record_is_reported_with_its_place(tmp_path):
    first, bad, last = read(tmp_path, article(1) + article("x") + article(3))
    assert (first.pmid, bad.place, last.pmid) == (1, "record 2 (line 2)", 3)


def test_a_cut_off_file_is_refused(tmp_path):
    with pytest.raises(AetioError, match=r"input\.xml, after record 1 .*cut off"):
        read(tmp_path, article(1) + article(2)[:50], end="")


def test_entities_are_never_read(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private")
    prologue = f'<!DOCTYPE PubmedArticleSet [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    records = read(tmp_path, article(1) + article(2, "&e;"), prologue)
    assert isinstance(records[1], BadRecord)
    assert "private" not in repr(records)


def test_real_files_give_every_record(shared):
    for path in find_files(shared / "data/formats" / name for name in ("pubmed_xml", "pubmed_xml_gz")):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        documents = [record for record in read_records(path) if isinstance(record, Document)]
        assert len(documents) == len(re.findall(rb"</(?:MedlineCitation|BookDocument)>", data)), path.name
        assert all(document.retracted for document in documents) == path.name.startswith("retract"), path.name
