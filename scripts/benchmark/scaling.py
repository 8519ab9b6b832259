"""The corpus beside ten copies of it, and beside the same documents added in many small files."""

import json
import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from aetio import Index
from aetio.corpus import Document, find_files, read_records
from aetio.index.columns import ColumnWriter, map_columns
from aetio.index.documents import DocumentWriter
from aetio.index.draft import open_draft
from aetio.index.manifest import Entry, file_checksum, read_manifest
from aetio.index.snapshot import open_snapshot
from aetio.patterns.matcher import match_windows
from aetio.patterns.notation import parse_pattern
from scripts.benchmark.matching import PATTERN
from scripts.benchmark.report import Row, Setup, median_seconds
from scripts.command import measure_aetio

COPIES, FILES, ADDED = 10, 1300, 6500
_PMID_STEP = 50_000_000


def measure(setup: Setup) -> Iterator[Row]:
    """The first column is for the corpus, and the second for ten times it."""
    folders = setup.work / "once", setup.work / "tenfold"
    if not folders[1].exists():
        shutil.copytree(setup.whole_index, folders[0], copy_function=os.link)
        Index(folders[0]).compact()
        _multiply(*folders)
    figures = list(map(dict, map(_queries, folders)))
    for name in figures[0]:
        yield Row(name, figures[0][name], figures[1][name])
    yield from _additions(setup, folders)


def _queries(folder: Path) -> Iterator[tuple[str, str]]:
    index, segments, pattern = Index(folder), open_snapshot(folder).segments, parse_pattern(PATTERN)
    for symptom in ("hiccups", "pain"):
        yield (
            f"`causes` of {symptom}, warm",
            f"{1000 * median_seconds(partial(index.causes, symptom), 7):.0f} ms",
        )
        runs = sorted(measure_aetio("causes", symptom, "--index", folder) for _ in range(3))
        yield f"`aetio causes {symptom}`, new process", "{:.2f} s, {:.0f} MB".format(*runs[1])
    seconds = median_seconds(lambda: [list(match_windows(segment, [pattern])) for segment in segments], 9)
    yield 'sentences a second for a pattern on "cause"', f"{index.info().sentences / seconds / 1e6:.0f}M"


def _additions(setup: Setup, folders: tuple[Path, Path]) -> Iterator[Row]:
    records = (record for path in find_files([setup.data / "corpus"]) for record in read_records(path))
    documents = [record for record in islice(records, ADDED) if isinstance(record, Document)]
    lines = [json.dumps(asdict(replace(one, id=f"new:{one.id}", pmid=None))) + "\n" for one in documents]
    (file := setup.work / "added.jsonl").write_text("".join(lines))
    grown = [setup.work / f"{folder.name}-grown" for folder in folders] + [setup.work / "many-files"]
    for source, copy in zip([*folders, folders[0]], grown, strict=True):
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(source, copy, copy_function=os.link)
    runs = (measure_aetio("index", "add", file, "--jobs", 1, "--index", folder) for folder in grown[:2])
    yield Row(
        f"adding {ADDED:,} abstracts on one core", *("{:.1f} s, {:.0f} MB".format(*run) for run in runs)
    )
    for start in range(0, ADDED, ADDED // FILES):
        file.write_text("".join(lines[start : start + ADDED // FILES]))
        Index(grown[2]).add(file, jobs=1)
    indexes = Index(grown[0]), Index(grown[2])
    times = (
        f"{1000 * median_seconds(partial(index.causes, 'jaundice'), 15):.0f} ms, "
        f"{index.info().segments} segments"
        for index in indexes
    )
    yield Row(f"`causes` of jaundice after adding those at once, and in {FILES:,} runs", *times)
    yield Row(
        "compacting ten times the corpus on one core",
        "",
        "{:.0f} s, {:.0f} MB".format(*measure_aetio("index", "compact", "--jobs", 1, "--index", grown[1])),
    )


def _multiply(source: Path, target: Path) -> None:
    manifest = read_manifest(source)
    with open_draft(target) as draft:
        draft.parser = manifest.parser
        for copy in range(COPIES):
            for entry in manifest.segments:
                draft.append(_renamed(source, entry, copy, draft.new_path()))
        draft.commit()


def _renamed(folder: Path, entry: Entry, copy: int, path: Path) -> Entry:
    """The same trees under new ids and PMIDs."""
    documents = entry.open(folder).documents.take(np.arange(entry.documents))
    with ColumnWriter(path) as writer:
        for name, column in map_columns(folder / entry.name).items():
            if not name.startswith("documents."):
                writer.write(name, column)
        table = DocumentWriter(writer)
        table.add(
            [
                one._replace(id=f"{copy}:{one.id}", pmid=one.pmid and one.pmid + copy * _PMID_STEP)
                for one in documents
            ]
        )
        table.finish()
        writer.finish()
    return replace(entry, name=path.name, bytes=path.stat().st_size, checksum=file_checksum(path))
