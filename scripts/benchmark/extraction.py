"""Precision and recall on labelled sentences, by the scorer that comes with them."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator

from scripts.benchmark.report import Row, Setup, run_aetio

_HALVES = {"even ids, which the rules were written on": 0, "odd ids, held out": 1}


def measure(setup: Setup) -> Iterator[Row]:
    lines = (setup.data / "gold/etiologies/dev.jsonl").read_text(encoding="utf-8").splitlines()
    for name, remainder in _HALVES.items():
        half = [line for line in lines if int(json.loads(line)["id"].rpartition("-")[2]) % 2 == remainder]
        ours, theirs = (_score(setup, half, parser) for parser in ("builtin", f"spacy:{setup.peer_name}"))
        yield Row(f"causes, precision / recall: {name} (peer: our rules on its trees)", ours, theirs)


def _score(setup: Setup, items: list[str], parser: str) -> str:
    folder = setup.work / "extraction"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    labels, corpus, symptoms, mentions, index = (folder / name for name in ("l", "c", "s", "m", "i"))

    def scorer(*arguments: object) -> bytes:
        command = [sys.executable, setup.data.parent / "tools/score_etiologies.py", *arguments]
        return subprocess.check_output(list(map(str, command)))

    labels.write_text("\n".join(items), encoding="utf-8")
    corpus.write_bytes(scorer("corpus", labels))
    symptoms.write_bytes(scorer("symptoms", labels))
    run_aetio("index", "add", corpus, "--index", index, "--parser", parser)
    mentions.write_text(run_aetio("extract", "--symptoms", symptoms, "--index", index, "--format", "jsonl"))
    figures = json.loads(scorer("score", labels, mentions))
    return f"{figures['precision']} / {figures['recall']}"
