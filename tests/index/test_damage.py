import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from aetio import AetioError, Index
from aetio.index import chunks
from aetio.samples import ABSTRACTS
from tests.cli.test_commands import heed_ctrl_c


def flip(data):
    return data[:40] + bytes([data[40] ^ 1]) + data[41:]


@pytest.mark.parametrize("pattern", ["*.segment", "manifest.json"])
@pytest.mark.parametrize("damage", [flip, lambda data: data[:-9], lambda _: b"", None])
def test_check_names_the_damaged_file(index_of, pattern, damage):
    folder = index_of("Her fever was caused by malaria.").folder
    (path,) = folder.glob(pattern)
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    with pytest.raises(AetioError, match=f"{path.name} is (damaged|missing)"):
        Index(folder).check()


def test_adding_to_an_index_that_lost_its_manifest_deletes_nothing(index_of, write_corpus):
    index = index_of("Fever.")
    (index.folder / "manifest.json").unlink()
    with pytest.raises(AetioError, match="missing"):
        index.add(write_corpus("Pain."))
    assert len(list(index.folder.glob("*.segment"))) == 1


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGINT"])
def test_a_stopped_writer_leaves_the_last_commit(signal_name, index_of, write_corpus):
    index = index_of("Her fever was caused by malaria.")
    abstract = "Sepsis causes fever in many of the people who have it. " * 20
    corpus = write_corpus(*[abstract] * (3 * chunks.CHUNK_CHARACTERS // len(abstract)))
    command = [sys.executable, "-m", "aetio", "index", "add", "-", "--index", index.folder, "--jobs", "2"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as writer:
        # The pipe stays open, so the file never ends.
        writer.stdin.write(corpus.read_bytes())
        writer.stdin.flush()
        deadline = time.monotonic() + 120
        while len(list(index.folder.glob("*.segment"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        writer.send_signal(getattr(signal, signal_name))
        # This returns only when the workers, which share the pipe, have gone too.
        assert b"Traceback" not in writer.stderr.read()
    index.check()
    assert [cause.name for cause in index.causes("fever").causes] == ["malaria"]
    index.add(write_corpus({"id": "new", "title": "Pain."}))
    assert len(list(index.folder.glob("*.segment"))) == index.info().segments == 2


def test_a_full_disk_leaves_the_last_commit(index_of):
    resource, index = pytest.importorskip("resource"), index_of("Gout causes fever.")
    command = [sys.executable, "-m", "aetio", "index", "add", ABSTRACTS, "--index", index.folder]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50_000, 50_000))
    failed = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit, check=False)
    assert (failed.returncode, "cannot be written: File too large" in failed.stderr) == (1, True)
    index.check()
    assert (len(list(index.folder.glob("*.segment"))), index.info().documents) == (1, 1)
    subprocess.run(command, check=True)
    assert index.info().documents == 61


def test_the_same_command_goes_on_after_the_files_that_were_committed(write_corpus, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 150)
    files = [
        write_corpus({"id": name, "abstract": "Gout."}, {"id": "last", "abstract": name}) for name in "abcd"
    ]

    def interrupt(added):
        if added.files == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Index().add(*files, jobs=1, watch=interrupt)
    resumed = Index().add(*files, jobs=1)
    assert (resumed.resumed, resumed.files, Index().info().documents) == (2, 2, 5)
    assert Index().add(*files, jobs=1).resumed == 0
