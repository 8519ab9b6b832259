"""The pages and the JSON API over HTTP, and a round of bootstrapping."""

import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from aetio import Index, Seed
from aetio.word_lists import read_rows
from scripts.benchmark.report import Row, Setup, median_seconds
from scripts.command import run_aetio, serving

SYMPTOMS = """pain fever cough nausea headache dyspnea diarrhea seizures anemia vomiting rash fatigue edema
    bleeding hypotension jaundice ascites syncope tremor pruritus"""
SEED_SYMPTOMS, CAUSES_OF_EACH = 12, 5
CLIENTS, REQUESTS_OF_EACH = 20, 20


def measure(setup: Setup) -> Iterator[Row]:
    queries, symptoms = (
        [row[0] for row in read_rows(Path(__file__).with_name("queries.txt"))],
        SYMPTOMS.split(),
    )
    requests = {
        "search page": [f"/search?{urlencode({'q': query})}" for query in queries],
        "`/api/search`": [f"/api/search?{urlencode({'q': query})}" for query in queries],
        "causes page": [f"/causes?symptom={name}" for name in symptoms],
        "`/api/causes`": [f"/api/causes?symptom={name}" for name in symptoms],
        "completing a name": [f"/api/symptoms?q={name[:3]}" for name in symptoms],
    }
    index = Index(setup.whole_index)
    seeds = [
        Seed(symptom, cause.name)
        for symptom in symptoms[-SEED_SYMPTOMS:]
        for cause in index.causes(symptom, evidence=0).causes[:CAUSES_OF_EACH]
    ]
    shutil.rmtree(setup.work / "work", ignore_errors=True)
    os.environ["AETIO_WORK"] = str(setup.work / "work/work.sqlite")
    Index(setup.whole_index).bootstrap("set").start(seeds)
    with serving("--index", setup.whole_index) as (address, _):
        get = partial(_seconds_to_get, address)
        for name, paths in requests.items():
            times = 1000 * np.array(list(map(get, paths * 3)))
            yield Row(
                f"{name}, {len(times)} requests: median, p95, most",
                ", ".join(f"{ms:.0f}" for ms in np.percentile(times, [50, 95, 100])) + " ms",
            )
        for name in ("first", "again"):
            yield Row(
                f"the page of suggestions from {len(seeds)} seeds, {name}",
                f"{1000 * get('/sets/set'):.0f} ms",
            )
        mixed = np.random.default_rng(0).choice(
            [*sum(requests.values(), ["/sets/set"] * 10)], CLIENTS * REQUESTS_OF_EACH
        )
        with ThreadPoolExecutor(CLIENTS) as clients:
            times = 1000 * np.array(list(clients.map(get, mixed.tolist())))
        yield Row(
            f"{CLIENTS} clients at once, {len(mixed)} requests, no error: median, p95",
            "{:.0f}, {:.0f} ms".format(*np.percentile(times, [50, 95])),
        )

    seconds = median_seconds(lambda: Index(setup.whole_index).suggest(seeds), runs=5)
    yield Row(f"20 suggestions from {len(seeds)} seeds, on a newly opened index", f"{seconds:.2f} s")
    commands = {
        f"bootstrap suggest` with {len(seeds)} seeds": [
            "bootstrap",
            "suggest",
            *(word for seed in seeds for word in ("--seed", seed.effect, seed.cause)),
        ],
        "search` by keywords": ["search", queries[0]],
        "search` by example": ["search", "<>:sciatica is $caused by <>:endometriosis"],
    }
    for name, command in commands.items():
        seconds = median_seconds(partial(run_aetio, *command, "--index", setup.whole_index), runs=5)
        yield Row(f"`aetio {name}, new process", f"{seconds:.2f} s")


def _seconds_to_get(address: str, path: str) -> float:
    def get() -> None:
        with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            if b"its deadline of" in response.read() or response.status != 200:
                raise RuntimeError(f"{path} failed, with status {response.status}.")

    return median_seconds(get)
