"""FHIR bundles and bulk exports, one resource at a time, as `people`, `visits` and `events`."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from aetio.corpus.source import Source, open_source
from aetio.corpus.text import text_of
from aetio.ehr.sources.tables import csv_reader
from aetio.ehr.systems import system_of
from aetio.errors import AetioError

Resource = dict[str, Any]
Rows = Iterator[tuple[str, Sequence[object]]]

_FHIR_FILE = re.compile(r".*\.(?:nd)?jsonl?(?:\.(?:gz|bz2|xz))?", re.I)
_LARGEST_BUNDLE = 500_000_000
#: Each resource's kind of entry, and its dates. When a condition was recorded is when it could be known.
_EVENTS = {
    "Condition": ("diagnosis", ("recordedDate", "assertedDate", "onsetDateTime", "onsetPeriod")),
    "Procedure": ("procedure", ("performedDateTime", "performedPeriod", "occurrenceDateTime")),
    "MedicationRequest": ("drug", ("authoredOn",)),
    "MedicationStatement": ("drug", ("dateAsserted", "effectiveDateTime", "effectivePeriod")),
    "MedicationAdministration": ("drug", ("effectiveDateTime", "effectivePeriod")),
}
_WANTED = re.compile('"(?:Bundle|Patient|Encounter|Condition|Procedure|Medication)')
_DID_NOT_HAPPEN = frozenset(
    [
        "entered-in-error",
        "refuted",
        "unconfirmed",
        "provisional",
        "differential",
        "not-done",
        "not-taken",
        "cancelled",
        "planned",
        "draft",
        "preparation",
    ]
)
_WIDTHS = {"people": 4, "visits": 7, "events": 9, "medications": 4, "aliases": 2}
# A bundle may refer to a resource by a full URL that is not its id.
_RESOLVE = """
CREATE MACRO resolved(reference) AS
  coalesce((SELECT min(c1) FROM fhir_aliases WHERE c0 = reference), reference);
INSERT INTO people FROM fhir_people;
INSERT INTO visits SELECT resolved(one.c0), one.* EXCLUDE c0 FROM fhir_visits one;
INSERT INTO events SELECT resolved(one.c0), resolved(one.c1), one.c2, one.c3, coalesce(drug.c1, one.c4),
  CASE WHEN drug.c0 IS NULL THEN one.c5 ELSE drug.c2 END, coalesce(drug.c3, one.c6), one.c7
FROM (SELECT *, resolved(own.c8) AS medication FROM fhir_events own) one
LEFT JOIN fhir_medications drug ON drug.c0 = one.medication
"""


def fhir_files(files: Sequence[Path]) -> list[Path]:
    return [file for file in files if _FHIR_FILE.fullmatch(file.name) and _is_fhir(file)]


def load_fhir(files: Sequence[Path], database: DuckDBPyConnection, scratch: Path) -> Counter[str]:
    """Says what it left out."""
    left_out: Counter[str] = Counter()
    paths = {name: scratch / f"fhir_{name}.csv" for name in _WIDTHS}
    with ExitStack() as stack:
        writers = {
            name: csv.writer(
                stack.enter_context(path.open("w", encoding="utf-8", errors="replace", newline=""))
            )
            for name, path in paths.items()
        }
        for file in files:
            for table, row in _rows_of_file(file, left_out):
                writers[table].writerow(row)
    for name, width in _WIDTHS.items():
        database.execute(f"CREATE TABLE fhir_{name} AS FROM {csv_reader(paths[name], width)}")
    database.execute(_RESOLVE)
    return left_out


def _is_fhir(file: Path) -> bool:
    with open_source(file) as source:
        return '"resourceType"' in source.opening or "ndjson" in file.name.lower()


def _rows_of_file(file: Path, left_out: Counter[str]) -> Rows:
    with open_source(file) as source:
        for place, text in _texts(source):
            try:
                yield from _rows(json.loads(text), left_out)
            except (ValueError, RecursionError) as error:
                raise AetioError(f"{place} is not whole JSON ({error}). Export it again.") from None
            except (AttributeError, LookupError, TypeError):
                raise AetioError(f"{place} has a resource that is not FHIR R4. Export it as R4.") from None


def _texts(source: Source) -> Iterator[tuple[str, str]]:
    if not re.search(r"(?i)\.(?:ndjson|jsonl)", source.base_name):
        yield source.name, text_of(source, _LARGEST_BUNDLE)
        return
    with source.text() as lines:
        for number, line in enumerate(lines, 1):
            # Most of an export is observations and claims, which need not be parsed.
            if line.strip() and (_WANTED.search(line) or not line.rstrip().endswith("}")):
                yield f"{source.name}, line {number}", line


def _rows(resource: Resource, left_out: Counter[str]) -> Rows:
    kind, id = resource.get("resourceType"), resource.get("id")
    if kind == "Bundle":
        for entry in resource.get("entry", ()):
            url, inner = _id_in(entry.get("fullUrl")), entry.get("resource", {})
            if url and inner.setdefault("id", url) != url:
                yield "aliases", (url, inner["id"])
            yield from _rows(inner, left_out)
    elif kind == "Patient":
        died = resource.get("deceasedDateTime") or resource.get("deceasedBoolean") or None
        yield "people", (id, resource.get("gender"), resource.get("birthDate"), died)
    elif kind == "Medication":
        yield "medications", (id, *_coded(resource.get("code", {})))
    elif kind != "Encounter" and kind not in _EVENTS:
        return
    elif not _happened(resource):
        left_out["entries that were unconfirmed, cancelled or made in error"] += 1
    elif kind == "Encounter":
        period, setting = resource.get("period", {}), resource.get("class", {}).get("code")
        yield (
            "visits",
            (_linked(resource, "subject"), id, period.get("start"), period.get("end"), setting, None, None),
        )
    else:
        yield "events", _event(resource, *_EVENTS[kind])


def _event(resource: Resource, kind: str, dates: Sequence[str]) -> Sequence[object]:
    dated = next(filter(None, map(resource.get, dates)), None)
    medication = _linked(resource, "medicationReference")
    contained = [
        one.get("code") for one in resource.get("contained", ()) if f"#{one.get('id')}" == medication
    ]
    concept = resource.get("code") or resource.get("medicationCodeableConcept") or next(iter(contained), None)
    unresolved = {"text": resource.get("medicationReference", {}).get("display") or "without a name"}
    return (
        _linked(resource, "subject"),
        _linked(resource, "encounter") or _linked(resource, "context"),
        dated.get("start") if isinstance(dated, dict) else dated,
        kind,
        *_coded(concept or unresolved),
        None,
        medication,
    )


def _coded(concept: Resource) -> tuple[str, str | None, str | None]:
    """Its system, code and name. `text` is what someone typed, and never passes for a code's name."""
    codings = [
        (system_of(one.get("system", "")), one) for one in concept.get("coding", ()) if one.get("code")
    ]
    # Tasks list ICD codes, and the library names them.
    codings.sort(key=lambda pair: (not pair[0].startswith("icd"), pair[0] not in ("snomed", "rxnorm")))
    if not codings:
        return "text", None, concept.get("text")
    system, coding = codings[0]
    if display := coding.get("display"):
        return system, coding["code"], display
    return f"{system}+text", coding["code"], concept.get("text")


def _happened(resource: Resource) -> bool:
    verification = resource.get("verificationStatus", {})
    codings = [{"code": verification}] if isinstance(verification, str) else verification.get("coding", ())
    statuses = {resource.get("status"), *(coding.get("code") for coding in codings)}
    return not (statuses & _DID_NOT_HAPPEN or resource.get("doNotPerform"))


def _linked(resource: Resource, field: str) -> str | None:
    return _id_in(resource.get(field, {}).get("reference"))


def _id_in(reference: str | None) -> str | None:
    return reference and reference.partition("/_history")[0].removeprefix("urn:uuid:").rpartition("/")[2]
