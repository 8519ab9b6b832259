"""Cohorts from the UCI set, and from many copies of the MIMIC-IV demo."""

from collections.abc import Iterator
from pathlib import Path

import duckdb

from scripts.benchmark.report import Row, Setup
from scripts.command import measure_aetio


def measure(setup: Setup) -> Iterator[Row]:
    sources = {"the UCI set": setup.data / "ehr/uci_diabetes130"}
    for copies in (100, 1000):
        sources[f"{copies:,} times the MIMIC-IV demo"] = multiplied(setup, copies)
    for name, path in sources.items():
        figures = measure_aetio("ehr", "cohort", path, "--task", "heart-failure")
        yield Row(f"`aetio ehr cohort` on {name}", "{:.1f} s, {:.0f} MB".format(*figures))


def multiplied(setup: Setup, copies: int) -> Path:
    """Each copy has its own patients and admissions."""
    folder = setup.work / f"mimic-{copies}"
    if not folder.exists():
        folder.mkdir()
        for path in (setup.data / "ehr/mimic4_demo/hosp").iterdir():
            demo = duckdb.read_csv(str(path), all_varchar=True)
            ids = ", ".join(
                f"(range + 1) || {id} AS {id}" for id in ("subject_id", "hadm_id") if id in demo.columns
            )
            query = f"SELECT demo.* REPLACE ({ids}) FROM range({copies}), demo"
            duckdb.execute(f"COPY ({query}) TO ?", [str(folder / path.name)])
    return folder
