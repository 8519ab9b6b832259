import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from aetio import AetioError, Index, extract_files
from aetio.index import chunks
from aetio.samples import ABSTRACTS
from tests.cli.test_commands import aetio


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address on loopback, and its two worker processes."""
    dask, file = Path(sys.executable).with_name("dask"), tmp_path_factory.mktemp("dask") / "scheduler.json"
    common = (
        "--host",
        "127.0.0.1",
        "--scheduler-file",
        file,
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    )
    commands = [("scheduler", "--port", "0"), *[("worker", "--nthreads", "1", "--no-nanny")] * 2]
    processes = [
        subprocess.Popen([dask, *command, *common], stderr=subprocess.DEVNULL) for command in commands
    ]
    try:
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_extraction_is_the_same_on_a_cluster(cluster, sample_index):
    assert list(extract_files(ABSTRACTS, jobs=cluster[0])) == list(extract_files(ABSTRACTS))
    command = "extract", "--patterns", "drug-effects", "--format", "jsonl", "--index", sample_index.folder
    assert aetio(*command, "--cluster", cluster[0]).stdout == aetio(*command).stdout != ""


@pytest.mark.skipif(os.name == "nt", reason="a killed worker's files stay locked")
def test_indexing_is_the_same_though_a_worker_is_killed(cluster, sample_index, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 500)
    address, workers = cluster
    Index().add(ABSTRACTS, jobs=address, watch=lambda added: added.documents > 10 and workers[0].kill())
    assert workers[0].wait() < 0
    Index().check()
    assert list(Index().extract(set_aside=True)) == list(sample_index.extract(set_aside=True))
    assert Index().causes("jaundice") == sample_index.causes("jaundice")


def test_the_command_stops_when_no_worker_is_left(cluster, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 500)
    monkeypatch.setattr("aetio.index.cluster.DESERTED_SECONDS", 1)
    with pytest.raises(AetioError, match="lost a task"):
        Index().add(ABSTRACTS, jobs=cluster[0], watch=lambda _: [worker.kill() for worker in cluster[1]])
    Index().check()
