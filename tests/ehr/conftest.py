import pytest

from aetio import Patients
from aetio.samples import PATIENTS


@pytest.fixture(scope="package")
def sample():
    with Patients(PATIENTS) as patients:
        yield patients


@pytest.fixture
def folder(tmp_path_factory):
    """Writes each keyword as NAME.csv."""

    def write(**tables):
        path = tmp_path_factory.mktemp("tables")
        for name, text in tables.items():
            (path / f"{name}.csv").write_text(text, encoding="utf-8")
        return path

    return write
