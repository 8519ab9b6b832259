"""From files to a finished index, against the peer's parsing alone."""

import json
import resource
import shutil
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from aetio import Index
from aetio.corpus import Document, find_files, read_records
from scripts.benchmark.report import Row, Setup, median_seconds
from scripts.command import RSS_UNIT, run_aetio

# The peer would need most of an hour for the whole corpus.
SAMPLE_EVERY = 16
PEER_BATCH = 32


def measure(setup: Setup) -> Iterator[Row]:
    corpus, sample_file = setup.data / "corpus", setup.work / "sample.jsonl"
    records = (record for path in find_files([corpus]) for record in read_records(path))
    sample = [record for record in islice(records, 0, None, SAMPLE_EVERY) if isinstance(record, Document)]
    sample_file.write_text("".join(json.dumps(asdict(document)) + "\n" for document in sample))

    on_sample = _seconds_to_index(sample_file, setup.sample_index, jobs=1)
    one, two = (_seconds_to_index(corpus, setup.whole_index, jobs) for jobs in (1, 2))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * RSS_UNIT
    texts = [text for document in sample for text in (document.title, document.abstract)]
    pipeline = setup.peer
    peer_rate = len(sample) / median_seconds(lambda: deque(pipeline.pipe(texts, batch_size=PEER_BATCH), 0))

    info = Index(setup.whole_index).info()
    rates = {
        f"the same {len(sample):,} abstracts, one core": len(sample) / on_sample,
        f"all {info.documents:,}, one core": info.documents / one,
    }
    for name, rate in rates.items():
        yield Row(
            f"abstracts a second: {name}", f"{rate:.0f}", f"{peer_rate:.1f}", f"{rate / peer_rate:.1f}x"
        )
    yield Row(
        "abstracts a second: all, two cores", f"{info.documents / two:.0f}", "", f"{one / two:.2f}x one core"
    )
    yield Row("peak memory of any one process", f"{peak / 1e6:.0f} MB")
    yield Row(f"bytes a token, for {info.tokens:,} tokens", f"{info.bytes / info.tokens:.1f}")


def _seconds_to_index(source: Path, index: Path, jobs: int) -> float:
    shutil.rmtree(index, ignore_errors=True)
    return median_seconds(lambda: run_aetio("index", "add", source, "--index", index, "--jobs", jobs))
