"""Precision and recall on labelled sentences, by the scorer that comes with them."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from aetio.syntax.backends import BUILTIN
from scripts.command import run_aetio

_HALVES = {"odd ids, held out": 1, "even ids, trained on": 0}


def measure(data: Path, parser: str = BUILTIN) -> Iterator[tuple[str, str]]:
    lines = (data / "gold/etiologies/dev.jsonl").read_text(encoding="utf-8").splitlines()
    for name, remainder in _HALVES.items():
        half = [line for line in lines if int(json.loads(line)["id"].rpartition("-")[2]) % 2 == remainder]
        with tempfile.TemporaryDirectory() as folder:
            figures = _score(data.parent / "tools/score_etiologies.py", half, parser, Path(folder))
        yield f"precision / recall, {name}", f"{figures['precision']} / {figures['recall']}"


def _score(scorer: Path, items: list[str], parser: str, folder: Path) -> dict[str, float]:
    def run_scorer(*arguments: object) -> bytes:
        return subprocess.check_output([sys.executable, scorer, *map(str, arguments)])

    labels, corpus, symptoms, mentions, index = (folder / name for name in ("l", "c", "s", "m.jsonl", "i"))
    labels.write_text("\n".join(items), encoding="utf-8")
    corpus.write_bytes(run_scorer("corpus", labels))
    symptoms.write_bytes(run_scorer("symptoms", labels))
    run_aetio("index", "add", corpus, "--index", index, "--parser", parser)
    run_aetio("extract", "--symptoms", symptoms, "--index", index, "--output", mentions)
    figures: dict[str, float] = json.loads(run_scorer("score", labels, mentions))
    return figures
