import csv
import json
import signal
import subprocess
import sys

import pyarrow.parquet
import pytest

from aetio.samples import ABSTRACTS


def aetio(*arguments, input="", status=0, python=()):
    command = [sys.executable, *python, "-m", "aetio", *map(str, arguments)]
    result = subprocess.run(command, input=input, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result


def heed_ctrl_c():
    """A shell's background job, such as the tests may be, starts with it ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_from_standard_input_to_an_answer():
    assert aetio("index", "add", "-", input=ABSTRACTS.read_text(encoding="utf-8")).stdout == ""
    info = json.loads(aetio("index", "info", "--format", "json").stdout)
    assert info["documents"] == 60 < info["sentences"] < info["tokens"] < info["bytes"]
    assert "whole" in aetio("index", "check").stdout
    table = aetio("causes", "jaundice").stdout
    assert "1. choledocholithiasis  (" in table
    assert "invented-" in table


def test_json_has_the_documented_keys(sample_index):
    where = "--index", sample_index.folder
    answer = json.loads(aetio("causes", "jaundice", *where, "--format", "json", "--evidence", 2).stdout)
    cause = answer["causes"][0]
    assert {"name", "concept", "synonyms", "score", "documents", "found_by", "status"} < set(cause)
    assert [{"document", "sentence", "title", "year", "url"} < set(entry) for entry in cause["evidence"]] == [
        True
    ] * 2
    assert ("carotenemia", "negated") in [(entry["name"], entry["stance"]) for entry in answer["set_aside"]]

    lines = aetio(
        "extract", *where, "--symptoms", "-", "--format", "jsonl", input="icterus\n"
    ).stdout.splitlines()
    mentions = list(map(json.loads, lines))
    assert mentions == json.loads(
        aetio("extract", *where, "--symptoms", "-", "--format", "json", input="jaundice").stdout
    )
    assert {"document", "sentence", "cause", "effect", "relation", "assertion", "pattern", "score"} < set(
        mentions[0]
    )
    assert set(mentions[0]["cause"]) == {"text", "start", "end", "concept"}


def test_a_query_loads_no_parser(sample_index):
    imports = aetio("causes", "jaundice", "--index", sample_index.folder, python=["-X", "importtime"]).stderr
    assert "numpy" in imports
    assert not any(name in imports for name in ("onnxruntime", "spacy", "torch", "lxml"))


def test_no_results_is_no_error(sample_index):
    result = aetio("causes", "jaundise", "--index", sample_index.folder, "--format", "json")
    assert json.loads(result.stdout)["causes"] == []
    assert "Did you mean: jaundice" in result.stderr


def test_unquoted_words_make_one_symptom(sample_index):
    output = aetio(
        "causes", "cough", "headache", "chest", "pain", "--index", sample_index.folder, "--format", "json"
    ).stdout
    assert [symptom["text"] for symptom in json.loads(output)["symptoms"]] == [
        "cough",
        "headache",
        "chest pain",
    ]


def test_a_skipped_record_shows_in_the_exit_status(write_corpus):
    corpus = write_corpus("Fever.", {"id": "no text"}, "Pain.")
    assert f"{corpus}, line 2" in aetio("index", "add", corpus, status=3).stderr
    assert json.loads(aetio("index", "info", "--format", "json").stdout)["documents"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["index", "add", "gone.jsonl"], "gone.jsonl: no such file"),
        (["index", "add", "-"], "standard input: the file is empty"),
        (["index", "add", ABSTRACTS, "--index", ABSTRACTS], "is a file"),
        (["index", "add", ABSTRACTS, "--index", ABSTRACTS / "below"], "abstracts.jsonl"),
        (["index", "check"], "There is no index"),
        (["causes", "fever"], "aetio index add"),
        (["extract"], "aetio index add"),
        (["parse", "-"], "empty"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    result = aetio(*arguments, status=1)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr


def test_text_cannot_drive_the_terminal(index_of):
    folder = index_of(
        {"id": "\x1b]0;x\x07", "abstract": "In \x1b[2J [red] cases, malaria causes fever."}
    ).folder
    for command in (["causes", "fever"], ["extract"]):
        output = aetio(*command, "--index", folder).stdout
        assert "[2J [red]" in output
        assert "\x1b" not in output


def test_parse_text_and_records():
    output = aetio("parse", "-", input="Gout causes\npain. It hurts.").stdout
    assert output.splitlines()[:4] == [
        "# sent_id = 1",
        "# text = Gout causes pain.",
        "1\tGout\tgout\tNOUN\tNN\t_\t2\tnsubj\t_\t_",
        "2\tcauses\tcause\tVERB\tVBZ\t_\t0\troot\t_\t_",
    ]
    assert output.count("\n\n") == 2
    assert aetio("parse", ABSTRACTS).stdout.count("# newdoc id = invented-") == 60


def test_parse_keeps_the_tokens_and_sentences_of_conllu():
    words = ["Drug-induced", "pain", ".", "New York", "#"]
    rows = "".join(f"{number}\t{word}" + "\t_" * 8 + "\n" for number, word in enumerate(words, start=1))
    lines = aetio("parse", "-", input=f"# sent_id = mine\n{rows}\n").stdout.strip().splitlines()
    assert lines[0] == "# sent_id = mine"
    assert [line.split("\t")[1] for line in lines[1:]] == words
    assert [line.split("\t")[6] for line in lines[1:]].count("0") == 1


def test_lists_for_people(sample_index):
    where = "--index", sample_index.folder
    grouped = aetio("causes", "jaundice", "--group-by", "kind", "--humans", *where).stdout
    assert "not prevalence" in grouped
    assert grouped.index("NEOPLASM") < grouped.index("pancreatic cancer  (")
    assert "1. jaundice  (" in aetio("effects", "choledocholithiasis", *where).stdout
    assert (
        json.loads(aetio("causes", "jaundice", "--since", 2000, "--format", "json", *where).stdout)["causes"]
        == []
    )


def test_chains_for_people(index_of):
    folder = index_of("Cirrhosis causes portal hypertension.", "Portal hypertension causes ascites.").folder
    assert (
        "cirrhosis -> portal hypertension -> ascites" in aetio("chains", "ascites", "--index", folder).stdout
    )


def test_extract_writes_csv_and_parquet(write_corpus, tmp_path):
    corpus = write_corpus({"id": "=1+1", "abstract": 'In "β" cases,\nmalaria causes fever.'})
    for name in ("out.csv", "out.parquet"):
        aetio("extract", corpus, "--output", tmp_path / name)
    (row,) = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert (row["document"], row["cause_text"], row["cause_start"], row["set_aside"]) == (
        "=1+1",
        "malaria",
        14,
        None,
    )
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        (cells,) = csv.DictReader(file)
    assert cells == {name: str(value or "") for name, value in row.items()} | {"document": "'=1+1"}


def test_a_failed_extract_leaves_the_old_output(write_corpus, tmp_path):
    good, cut, output = (
        write_corpus("Malaria causes fever."),
        tmp_path / "cut.jsonl",
        tmp_path / "out" / "m.jsonl",
    )
    cut.write_text('{"id": "1", "title": "Cut')
    output.parent.mkdir()
    output.write_text("old")
    assert "cut off" in aetio("extract", good, cut, "--output", output, status=1).stderr
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]
    assert "is an input" in aetio("extract", good, "--output", good, status=2).stderr
