import gzip
import json

import pytest

from aetio import AetioError
from aetio.corpus import BadRecord, Document, find_files, read_names, read_records
from aetio.corpus.fields import digest
from aetio.samples import ABSTRACTS
from tests.corpus.samples import workbook

RECORDS = [
    {"id": "a", "title": "Ménière's disease", "abstract": "Vertigo.", "pmid": 12, "year": 1999},
    {"id": "007", "title": "A title alone"},
]
DOCUMENTS = [Document("a", "Ménière's disease", "Vertigo.", 12, 1999), Document("007", "A title alone", "")]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED_AS = {
    "plain": LINES.encode(),
    "gzip": gzip.compress(LINES.encode()),
    "byte-order mark": LINES.encode("utf-8-sig"),
    "UTF-16": LINES.encode("utf-16"),
    "Windows line ends and empty rows": LINES.replace("\n", "\r\n\r\n").encode(),
    "no last line end": LINES.strip().encode(),
    "array": json.dumps(RECORDS, indent=2).encode(),
    "other case": LINES.replace('"title"', '"Title"').replace('"pmid"', '"PMID"').encode(),
    "data frame": LINES.replace("12", "12.0").replace("1999", '"1999-05-01"').encode(),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == DOCUMENTS


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"{broken", "stops in the middle"),
        (b'{"id": 1, "title": x y}', "not valid JSON"),
        (b'{"title": ""}', 'no value for "id"'),
        (b'{"id": "x", "text": "t"}', 'no "title" or "abstract"'),
        (b'{"id": "x", "title": 5}', '"title" must be text'),
        (b'{"id": "x", "title": "caf\xe9"}', "not UTF-8"),
        (b"[" * 5000 + b"]" * 5000, "nested"),
    ],
    ids=range(7),
)
def test_a_bad_record_is_reported_with_its_line(read, line, reason):
    first, second = LINES.encode().splitlines(keepends=True)
    before, bad, after = read(first + line + b"\n" + second)
    assert [before, after] == DOCUMENTS
    assert isinstance(bad, BadRecord)
    assert bad.place == "line 2"
    assert reason in bad.reason


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\n \n", "empty"),
        (LINES.encode()[:-9], "line 2: the file is cut off"),
        (gzip.compress(LINES.encode())[:-9], "cut off"),
        (json.dumps(RECORDS).encode()[:-1], "cut off"),
        (b'{"error":"API rate limit exceeded","api-key":"secret"}', "NCBI sent an error(?!.*secret)"),
        (b"\x7fELF\x02\0\0\0", "not a text file"),
        (b'{"name": "x"}\n', "No record in the file can be used"),
        (b'{"id": 1, "title": "' + b"x" * 5_000_000 + b'"}\n', "size limit of 4,000,000"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_by_name(read, data, message):
    with pytest.raises(AetioError, match=rf"input.*{message}"):
        read(data)


def test_a_stray_first_line_is_one_bad_record(read):
    bad, *documents = read(f"// exported today\n{LINES}")
    assert (bad.place, documents) == ("line 1", DOCUMENTS)


def test_a_record_without_an_id_gets_one(read):
    lines = [
        {"title": "A", "url": "https://pubmed.ncbi.nlm.nih.gov/77/", "doi": "10.1000/a"},
        {"title": "B", "doi": "https://doi.org/10.1000/AB"},
        {"title": "RETRACTED: Gout."},
        {"title": "retracted  gout"},
    ]
    linked, with_doi, retracted, same = read("\n".join(map(json.dumps, lines)))
    assert (linked, with_doi) == (
        Document("pmid:77", "A", "", 77),
        Document(f"doi:10.1000/ab#{digest('B')[:6]}", "B", ""),
    )
    assert (retracted.retracted, same.retracted) == (True, False)
    assert retracted.id == same.id
    assert same.id.startswith("title:")


def test_a_folder_gives_its_corpus_files_in_order(tmp_path):
    for name in ("b.xml.gz", "a.jsonl", "b.xml.gz.md5", "README.md", ".DS_Store", "sub/c.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in find_files([tmp_path])] == ["a.jsonl", "b.xml.gz", "c.jsonl"]
    with pytest.raises(AetioError, match="gone: no such file"):
        find_files([tmp_path / "gone"])


def test_the_sample_is_marked_as_invented():
    documents = list(read_records(ABSTRACTS))
    assert len(documents) == 60
    assert all(document.title.startswith("[Invented]") and document.pmid is None for document in documents)


@pytest.mark.parametrize(
    "data",
    [
        b"fever\nchest pain",
        b'\xef\xbb\xbfSymptom\r\n"fever"\r\n\r\n,\r\n chest pain;\r\n',
        b"My list\n\nNo.,Symptom,Remarks\n1,fever,high\n2,chest pain,\n",
        workbook([["Symptoms"], ["fever"], ["chest pain"]]),
        "# mine\nfever\nchest pain\n".encode("utf-16"),
    ],
    ids=range(5),
)
def test_a_list_of_names_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "names").write_bytes(data)
    assert read_names(tmp_path / "names") == ["fever", "chest pain"]


def test_several_names_on_a_line_are_not_taken_for_one(tmp_path):
    (tmp_path / "names").write_text("cough\nfever, rash\n")
    with pytest.raises(AetioError, match=r"line 2: .*one name a line"):
        read_names(tmp_path / "names")
