"""A data set in a private, temporary DuckDB file, so that it need not fit in memory."""

import re
import weakref
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, groupby, starmap
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from aetio.corpus import display_name
from aetio.corpus.lines import not_utf_8
from aetio.corpus.source import STDIN, cannot_open
from aetio.ehr.icd import check_zeros
from aetio.ehr.sources.dates import read_dates
from aetio.ehr.sources.fhir import fhir_files, load_fhir
from aetio.ehr.sources.schemas import recognise
from aetio.ehr.sources.tables import misshapen
from aetio.ehr.terms import Term, read_term
from aetio.ehr.visits import Visit, age_of, setting_of, sex_of
from aetio.errors import AetioError

_DEEPEST_FOLDER = 3
_RECORDS_AT_ONCE = 20_000
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "500MB",
    "threads": 2,
    "autoinstall_known_extensions": False,
}
_TABLES = """
SET TimeZone = 'UTC'; SET enable_progress_bar = false;
CREATE TABLE people (patient TEXT, sex TEXT, born TEXT, died TEXT);
CREATE TABLE visits (patient TEXT, visit TEXT, started TEXT, ended TEXT, setting TEXT, age TEXT, days TEXT);
CREATE TABLE events (
  patient TEXT, visit TEXT, dated TEXT, kind TEXT, system TEXT, code TEXT, name TEXT, place TEXT)"""
_RECORDS = """
SELECT record, patient, visit, epoch(started) / 86400, epoch(ended) / 86400, is_visit, has_died, sex, setting,
  coalesce(age, date_sub('year', born, first_day)::TEXT), coalesce(days, last_day - first_day)
FROM records WHERE record BETWEEN ? AND ? ORDER BY record"""
_ENTRIES = "SELECT record, term FROM entries WHERE record BETWEEN ? AND ?"
_SPANS = "SELECT patient, min(record), max(record) FROM records WHERE patient IN ? GROUP BY ALL ORDER BY 2"
_COUNTS = """
SELECT count(DISTINCT patient), count(*) FILTER (is_visit), count(*), count(started) > 0,
  count(try_cast(visit AS DOUBLE)) = count(*) FILTER (is_visit),
  (SELECT count(*) FROM entries JOIN records USING (record) WHERE NOT is_visit),
  (SELECT count(*) FROM dated_events WHERE patient IS NULL),
  (SELECT count(*) FROM visits WHERE patient IS NULL AND visit IS NOT NULL)
FROM records"""


@dataclass(frozen=True, slots=True)
class UnknownCode:
    kind: str
    system: str
    code: str
    text: str
    entries: int


class Dataset:
    def __init__(self, path: Path) -> None:
        stack = ExitStack()
        self.close = weakref.finalize(self, stack.close)
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="aetio-")))
        self._database = stack.enter_context(duckdb.connect(scratch / "records.db", config=_SETTINGS))
        #: Counts of what is in no narrative, by reason.
        self.left_out: Counter[str] = Counter()
        #: Those of its layout that it lacks.
        self.missing_tables: list[str] = []
        try:
            self._read(path, scratch)
        except BaseException as error:
            self.close()
            if isinstance(error, duckdb.Error):
                raise _unreadable(path, error) from None
            raise

    def _read(self, path: Path, scratch: Path) -> None:
        self._database.execute(_TABLES)
        self.schema = self._load(path, scratch)
        read_dates(self._database)
        self._database.execute((Path(__file__).parents[1] / "data" / "arrange.sql").read_text("utf-8"))
        rows = self._database.execute("SELECT * FROM terms").fetchall()
        self._terms = {number: read_term(*written) for number, *written in rows}
        check_zeros([(self._terms[number].system, code or "") for number, _, _, code, *_ in rows])
        counts = self._database.execute(_COUNTS).fetchall()[0]
        self.patients, self.visits, self._records, self.is_dated, self.is_numbered, loose, *unowned = counts
        self.left_out += Counter({"entries outside any visit": loose, "rows without a patient": sum(unowned)})
        if not self.visits:
            raise AetioError(f"{display_name(path)} has the layout of {self.schema}, but no visit.")

    def timelines(self, patients: Collection[str] = ()) -> Iterator[list[Visit]]:
        """Each patient's records, the earliest first. No `patients` is all."""
        if patients:
            spans = self._database.execute(_SPANS, [list(patients)]).fetchall()
            if missing := set(patients) - {patient for patient, *_ in spans}:
                raise AetioError(
                    f"The data has no patient {min(missing)[:60]!r}. Give the id as the tables have it."
                )
            bounds = [(first, last) for _, first, last in spans]
        else:
            bounds = [
                (first, first + _RECORDS_AT_ONCE - 1)
                for first in range(1, self._records + 1, _RECORDS_AT_ONCE)
            ]
        records = chain.from_iterable(starmap(self._between, bounds))
        return (list(own) for _, own in groupby(records, lambda record: record.patient))

    def unknown_codes(self) -> list[UnknownCode]:
        counts: Counter[tuple[str, str, str, str]] = Counter()
        for number, entries in self._database.execute(
            "SELECT term, count(*) FROM entries GROUP BY term"
        ).fetchall():
            if not (term := self._terms[number]).name:
                counts[term.kind, term.system, term.code, term.text] += entries
        return [
            UnknownCode(*key, count)
            for key, count in sorted(counts.items(), key=lambda one: (-one[1], one[0]))
        ]

    def _between(self, first: int, last: int) -> Iterator[Visit]:
        terms: defaultdict[int, dict[Term, None]] = defaultdict(dict)
        columns = self._database.execute(_ENTRIES, [first, last]).fetchnumpy()
        for record, term in zip(columns["record"].tolist(), columns["term"].tolist(), strict=True):
            terms[record][self._terms[term]] = None
        rows = self._database.execute(_RECORDS, [first, last]).fetchall()
        for record, patient, id, start, end, is_visit, has_died, sex, setting, age, days in rows:
            described = sex_of(sex), age_of(age), setting_of(setting), days or 0
            yield Visit(patient, id, start, end, is_visit, bool(has_died), *described, tuple(terms[record]))

    def _load(self, path: Path, scratch: Path) -> str:
        files = _files(path)
        resources, layouts = fhir_files(files), recognise(path, files, self._database, scratch)
        names = [layout.schema.name for layout in layouts] + ["FHIR"] * bool(resources)
        if len(names) > 1:
            raise AetioError(
                f"{display_name(path)} holds {' and '.join(names)}. Give the folder of one of them."
            )
        if not names:
            raise AetioError(
                f"{display_name(path)} has no known layout. Give the whole folder of MIMIC, OMOP, Synthea or "
                "FHIR files, the UCI diabetes table, or a table with the columns "
                "patient, visit, date, system and code."
            )
        if resources:
            self.left_out += load_fhir(resources, self._database, scratch)
        else:
            layouts[0].load(self._database)
            self.missing_tables = [name for name, parts in layouts[0].tables.items() if not parts]
        return names[0]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        if path != STDIN and not path.exists():
            raise cannot_open(path, FileNotFoundError())
        return [path]
    found = (file for depth in range(1, _DEEPEST_FOLDER + 1) for file in path.glob("/".join("*" * depth)))
    # Editors and archivers leave hidden twins of a file.
    return sorted(
        file
        for file in found
        if file.is_file() and not re.search(r"(?:^|/)(?:\.|~\$|__)", file.relative_to(path).as_posix())
    )


def _unreadable(path: Path, error: duckdb.Error) -> AetioError:
    """DuckDB's own message quotes the row, which is a patient's."""
    text = str(error)
    file, line = re.search(r"(?m)^\s*file = (.*)", text), re.search(r"on Line: (\d+)", text)
    place = (file[1] if file else display_name(path)) + (f", line {line[1]}" if line else "")
    if re.search("(?i)unicode|utf-8", text.partition("Possible")[0]):
        return not_utf_8(place)
    problem = text.partition("\n")[0][:300]
    return misshapen(place) if line else AetioError(f"{place} cannot be read: {problem}")
