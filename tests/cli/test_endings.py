import os
import signal
import subprocess
import sys
import time

import pytest

from aetio.samples import ABSTRACTS, ANSWERS, PATIENTS
from tests.cli.test_commands import aetio, heed_ctrl_c

AETIO = [sys.executable, "-m", "aetio"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["causes", "jaundice"],
        ["search", "the", "--format", "jsonl"],
        ["extract"],
        ["extract", "--format", "csv"],
        ["parse", ABSTRACTS],
        ["differential", "--answers", ANSWERS],
        ["ehr", "narratives", PATIENTS],
        ["ehr", "cohort", PATIENTS, "--task", "heart-failure", "--format", "json"],
    ],
    ids=lambda arguments: "-".join(map(str, arguments[:1] + arguments[-1:]))[:30],
)
def test_a_closed_pipe_ends_a_command_quietly(sample_index, monkeypatch, arguments):
    monkeypatch.setenv("AETIO_INDEX", str(sample_index.folder))
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*AETIO, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True, check=False
    )
    os.close(writer)
    assert (
        result.returncode,
        [line for line in result.stderr.splitlines() if "patients and" not in line],
    ) == (1, [])


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 1), (signal.SIGTERM, 143)])
def test_a_stopped_command_leaves_no_patients_behind(tmp_path, monkeypatch, ending, status):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with subprocess.Popen(
        [*AETIO, "ehr", "narratives", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    ) as process:
        while not list(tmp_path.glob("aetio-*/records.db")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(ending)
        assert (process.wait(), process.stderr.read().strip()) == (status, b"Aborted!" * (status == 1))
    assert list(tmp_path.glob("aetio-*")) == []


def test_a_pipe_gets_no_styles(sample_index):
    printed = aetio(
        "bootstrap", "suggest", "--seed", "sciatica", "herniation", "--index", sample_index.folder
    )
    assert printed.stdout.startswith("[")
    assert "\x1b" not in printed.stdout


def test_samples_replace_no_file_of_the_users(tmp_path):
    aetio("samples", tmp_path)
    aetio("samples", tmp_path)
    (tmp_path / "patients.csv").write_text("mine")
    assert "is not the sample" in aetio("samples", tmp_path, status=1).stderr
    assert (tmp_path / "patients.csv").read_text() == "mine"


def test_a_saved_symptom_and_a_deleted_set(index_of):
    index = index_of("Fever is caused by malaria.")
    where = "--index", index.folder
    aetio("curate", "save", "fever", *where)
    assert index.saved_symptoms() == ["fever"]
    aetio("curate", "unsave", "fever", *where)
    aetio("bootstrap", "seed", "mine", "--seed", "fever", "malaria", *where)
    aetio("bootstrap", "delete", "mine", *where, input="n\n", status=1)
    assert (index.saved_symptoms(), index.pattern_sets()) == ([], ["mine"])
    aetio("bootstrap", "delete", "mine", "--yes", *where)
    assert index.pattern_sets() == []


def test_the_parsers_runtime_starts_no_telemetry(tmp_path, monkeypatch):
    """When it does, it first stores an id for the machine."""
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "XDG_CACHE_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    assert "nsubj" in aetio("parse", "-", input="Gout causes pain.").stdout
    assert list(home.iterdir()) == []
