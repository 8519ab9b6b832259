import csv
import io
import json

import pytest

from aetio import AetioError, Models
from scripts.scripted_server import Response
from tests.cli.test_commands import aetio

PAPERS = (
    "Hiccups were caused by uremia.",
    "Stroke causes hiccups.",
    "Gout does not cause hiccups.",
    "Hiccups and asthma were recorded.",
    "Cold air testing is a common cause of hiccups.",
    "Acute pancreatitis may cause hiccups.",
)
GENERATED = "1. Uraemia\n2. Cold air\n3. Gout\n4. Asthma\n5. Zorblax flu"


def script(call):
    return GENERATED if "What can" in call.prompt else "No" if "Stroke" in call.prompt else "Yes"


def summary(entries):
    return {entry.name: ("+".join(entry.found_by), entry.status) for entry in entries}


@pytest.fixture
def index(index_of):
    return index_of(*PAPERS)


def test_one_list_with_the_unverified_apart(index, model):
    server = model(script)
    answer = index.causes("hiccups", models="openai:any")
    assert summary(answer.causes) == {
        "uremia": ("patterns+model", "verified"),
        "cold air": ("model", "verified"),
        "stroke": ("patterns", "extracted"),
        "acute pancreatitis": ("patterns", "extracted"),
    }
    assert summary(answer.set_aside) == {
        "gout": ("patterns+model", "contradicted"),
        "asthma": ("model", "unverified"),
        "zorblax flu": ("model", "unverified"),
    }
    assert [entry.name for entry in answer.set_aside if entry.evidence] == ["gout"]
    assert len(server.calls) == 3 + 2
    rows = csv.DictReader(io.StringIO(index.export(answer, "csv").decode("utf-8-sig")))
    assert {(row["rank"], row["status"]) for row in rows if row["name"] == "asthma"} == {("", "unverified")}


def test_a_verified_cause_that_no_pattern_gives_joins_the_list_and_can_be_rejected(index_of, model):
    index = index_of("Lithium toxicity caused the tremor.")
    model(lambda call: "1. Lithium" if "What can" in call.prompt else "Yes")
    consultation = index.consult("tremor", models="openai:any")
    assert summary(index.causes("tremor", models=consultation, method="verified").causes) == {
        "lithium": ("model", "verified")
    }
    index.review("tremor", consultation).reject("lithium")
    answer = index.causes("tremor", models="openai:any", method="model")
    assert (answer.causes, [entry.stance for entry in answer.set_aside]) == (
        [],
        ["rejected"] * len(answer.set_aside),
    )


def test_the_five_methods(index, model):
    model(script)
    sizes = {"patterns": 3, "model": 5, "verified": 2, "patterns+model": 7, "patterns+verified": 4}
    for method, size in sizes.items():
        statuses = [
            entry.status for entry in index.causes("hiccups", models="openai:any", method=method).causes
        ]
        assert len(statuses) == size
        assert statuses == sorted(statuses, key=lambda status: status not in ("verified", "extracted"))
    with pytest.raises(AetioError, match="needs a model"):
        index.causes("hiccups", method="verified")


def test_a_model_rechecks_the_patterns_finds(index, model):
    model(script)
    models = Models(vet="openai:any", vet_patterns=True)
    answer = index.causes("hiccups", models=models)
    assert set(summary(answer.causes).values()) == {("patterns", "verified")}
    assert ("stroke", "vetoed") in [(entry.name, entry.stance) for entry in answer.set_aside]
    index.review("hiccups").accept("stroke")
    assert summary(index.causes("hiccups", models=models).causes)["stroke"] == ("patterns", "extracted")


def test_a_capped_or_failed_run_resumes_without_paying_twice(index, model):
    is_down = True
    server = model(lambda call: Response(b"", 400) if is_down and "Cold" in call.prompt else script(call))
    command = "causes", "hiccups", "--model", "openai:any", "--index", index.folder
    capped = aetio(*command, "--max-calls", 3, status=3)
    assert "left 2 causes unchecked" in capped.stderr
    assert "answers 400" in aetio(*command, status=1).stderr
    is_down = False
    table = aetio(*command).stdout
    assert "uremia  (1 paper, verified, found by patterns and model)" in table
    assert table.index("NOT verified: 3") < table.index("zorblax")
    assert sum("What can" in call.prompt for call in server.calls) == 3
    assert json.loads(aetio(*command, "--format", "json").stdout)["usage"][0]["calls"] == 0


def test_verify_from_the_command_line(index, tmp_path):
    (tmp_path / "mine.csv").write_text("Cause\n\ngout,\nasthma\n")
    command = "verify", "hiccups", "uremia", "--file", tmp_path / "mine.csv", "--index", index.folder
    entries = json.loads(aetio(*command, "--format", "json").stdout)["causes"]
    assert [entry["status"] for entry in entries] == ["verified", "contradicted", "unverified"]
    assert "Verified: 1 of 3 causes" in aetio(*command).stdout
