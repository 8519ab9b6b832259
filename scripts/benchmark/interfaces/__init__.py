"""Every command, page and public function, once on small inputs and once on large ones."""

import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from urllib.parse import quote

import httpx2

from aetio.word_lists import read_rows
from scripts.benchmark.interfaces.functions import calls
from scripts.benchmark.interfaces.inputs import Inputs, prepared
from scripts.benchmark.report import Row, Setup, median_seconds
from scripts.command import serving

COMMANDS = [line for (line,) in read_rows(Path(__file__).with_name("commands.txt"))]
REQUESTS = read_rows(Path(__file__).with_name("requests.tsv"))


def measure(setup: Setup) -> Iterator[Row]:
    """The first column is for the small inputs, and the second for the large."""
    times = []
    for is_large in (False, True):
        with prepared(setup, is_large) as inputs, chdir(inputs.folder):
            functions = ((f"`{name}`", median_seconds(call)) for name, call in calls(inputs).items())
            times.append(dict([*_commands(inputs), *_pages(inputs), *functions]))
    for name in times[0]:
        yield Row(name, *(f"{1000 * size[name]:,.0f} ms" for size in times))


def _commands(inputs: Inputs) -> Iterator[tuple[str, float]]:
    for line in COMMANDS:
        words = [word.format_map(inputs.words) for word in shlex.split(line)]
        command = [sys.executable, "-m", "aetio", *words]
        run = partial(subprocess.run, command, input=b"q\n", stdout=subprocess.DEVNULL, check=True)
        yield f"`aetio {line}`", median_seconds(run)


def _pages(inputs: Inputs) -> Iterator[tuple[str, float]]:
    words = {name: quote(word, safe="") for name, word in inputs.words.items()}
    with (
        serving("--model", "openai:scripted") as (address, _),
        httpx2.Client(base_url=address, headers={"Origin": address}, timeout=60, trust_env=False) as client,
    ):

        def request(method: str, path: str, form: str = "") -> None:
            if form.startswith("@"):
                response = client.post(path, files={"files": (form[1:], Path(form[1:]).read_bytes())})
            else:
                headers = {"Content-Type": "application/x-www-form-urlencoded"}
                response = client.request(
                    method, path.format_map(words), content=form.format_map(words), headers=headers
                )
            if response.is_error:
                raise RuntimeError(f"{method} {path} failed, with status {response.status_code}.")

        for row in REQUESTS:
            yield f"`{' '.join(row)}`", median_seconds(partial(request, *row))
            # What a request sets going must not be charged to the next.
            while client.get("/add/progress").status_code == httpx2.codes.OK:
                time.sleep(0.2)
