import json

import pytest
from click.testing import CliRunner

from aetio.cli.normalize import normalize
from aetio.errors import AetioError


def run(names, *options):
    return CliRunner().invoke(normalize, ["-", *options], input=names, catch_exceptions=False).stdout


def test_a_line_a_name():
    lines = run('hiccups\r\n\r\nsingultus\n"Pain, Chest"\nPain, Chest\n', "--format", "jsonl").splitlines()
    first, *others = map(json.loads, lines)
    assert first == {
        "text": "hiccups",
        "group": "MESH:D006606",
        "concept": "MESH:D006606",
        "name": "hiccup",
        "candidates": [{"concept": "MESH:D006606", "name": "hiccup", "score": 1.0}],
        "parts": [],
    }
    assert [link["name"] for link in others] == ["hiccup", "chest pain", "chest pain"]


def test_the_table_shows_parts_and_near_names(tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("id,name\nA1,breast cancer\nA2,ovarian cancer\n")
    table = run("breast and ovarian cancer\nmale breast cancer\n", "--vocabulary", str(terms))
    rows = [" ".join(row.split()) for row in table.splitlines()]
    assert rows[1:4] == [
        "breast and ovarian cancer - (several things)",
        "breast cancer A1 breast cancer",
        "ovarian cancer A2 ovarian cancer",
    ]
    assert rows[4].startswith("male breast cancer - (not linked; nearest: breast cancer")


def test_several_columns_are_refused():
    with pytest.raises(AetioError, match=r"line 2: .* has several columns"):
        run("fever\ncough\t12\n")
