import json
import os
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from aetio import Index
from aetio.samples import ABSTRACTS
from scripts.imitated_ncbi import Ncbi
from scripts.scripted_server import scripted

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _none_of_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("AETIO_INDEX", str(tmp_path / "default-index"))
    monkeypatch.delenv("AETIO_WORK", raising=False)
    monkeypatch.setenv("AETIO_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("AETIO_CONFIG", str(tmp_path / ".config.toml"))
    (tmp_path / ".config.toml").touch()
    for name in [name for name in os.environ if "OPENAI" in name or "NCBI" in name]:
        monkeypatch.delenv(name)


@pytest.fixture
def model(monkeypatch):
    """Starts a scripted endpoint, which is then `openai:ANY`."""
    with ExitStack() as servers:

        def start(script):
            server = servers.enter_context(scripted(script))
            monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            return server

        yield start


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the development data in ../shared")
    return folder


@pytest.fixture(scope="session")
def sample_index(tmp_path_factory):
    index = Index(tmp_path_factory.mktemp("sample"))
    index.add(ABSTRACTS)
    return index


@pytest.fixture
def write_corpus(tmp_path):
    """A JSON Lines file. A string stands for an abstract whose id is its place."""
    numbers = count()

    def write(*records):
        path = tmp_path / f"corpus-{next(numbers):03}.jsonl"
        objects = [
            {"id": str(place), "abstract": record} if isinstance(record, str) else record
            for place, record in enumerate(records)
        ]
        path.write_text("".join(json.dumps(record) + "\n" for record in objects))
        return path

    return write


@pytest.fixture
def index_of(tmp_path, write_corpus):
    def build(*records):
        path = write_corpus(*records)
        index = Index(tmp_path / path.stem)
        index.add(path)
        return index

    return build


@pytest.fixture
def ncbi(monkeypatch):
    """In this process, requests do not wait for each other."""
    service = Ncbi()
    with scripted(service) as service.server:
        monkeypatch.setenv("AETIO_EUTILS_URL", service.server.url)
        monkeypatch.setattr("aetio.pubmed.eutils.PAUSES", (0, 0))
        monkeypatch.setattr("aetio.pubmed.transfers.FIRST_PAUSE", 0)
        yield service


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A script's error, a dialog or a breach of the content security policy fails the test."""
    problems = []
    with browser.new_context() as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        context.on(
            "console", lambda message: "Content Security" in message.text and problems.append(message.text)
        )
        yield context.new_page()
    assert problems == []
