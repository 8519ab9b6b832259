"""The results of `aetio ehr`, for people."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from aetio.cli.output import note, printable, table_lines, wrapped
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.patients import Patients
    from aetio.ehr.agent import Agent
    from aetio.ehr.evaluation import Evaluation
    from aetio.ehr.predictions import Forecast

_UNKNOWN_SHOWN = 5
_ANSWERS = {True: "yes", False: "no", None: "unreadable"}


def note_contents(patients: "Patients") -> None:
    note(
        f"{patients.schema}: {counted(patients.patients, 'patient')} and {counted(patients.visits, 'visit')}."
    )
    if patients.missing_tables:
        note(f"No file was found for: {', '.join(patients.missing_tables)}.")
    if not patients.is_dated:
        note("There are no dates, so the visits are taken in the order of their numbers.")
    for reason, count in patients.left_out.items():
        note(f"In no visit's narrative: {reason} ({count:,}).")
    if unknown := patients.unknown_codes():
        shown = ", ".join(
            f"{one.system} {one.code or repr(one.text[:30])} ({one.entries:,})"
            for one in unknown[:_UNKNOWN_SHOWN]
        )
        rest = " `aetio ehr unknown` lists them all." * (len(unknown) > _UNKNOWN_SHOWN)
        note(f"{counted(len(unknown), 'unknown code')}: {shown}.{rest}")


def exclusion_lines(excluded: Mapping[str, int]) -> Iterator[str]:
    for reason, count in excluded.items():
        yield printable(f"Excluded {counted(count, 'patient')}: {reason}.")


def agent_lines(agent: "Agent", path: Path) -> Iterator[str]:
    validation, calibration = agent.validation, agent.calibration
    yield printable(f"Saved {path}: {agent.method}, for {agent.task.outcome}.")
    if agent.instructions:
        yield "The critic's instructions:"
        yield from (wrapped(f"- {instruction}", 2) for instruction in agent.instructions)
    if agent.rejected_instructions:
        yield "The critic's instructions did not help on validation patients, and are not used."
    cases = counted(validation.cases, "validation case") + f" ({validation.unreadable} unreadable)" * bool(
        validation.unreadable
    )
    if calibration.slope is None or validation.auroc is None:
        yield f"{cases} are too few to check it. Its threshold is 0.5, and it gives no risks."
        return
    yield f"On {cases} its AUROC is {validation.auroc:.2f}, and its threshold {calibration.threshold:.3g}."
    if rival := validation.auroc_of_logistic_regression:
        advice = " Train without --model to use that." * (rival > validation.auroc)
        yield f"Logistic regression has {rival:.2f} on them.{advice}"


def forecast_lines(forecast: "Forecast") -> Iterator[str]:
    yield printable(f"Forecast of {forecast.outcome}, the likeliest first")
    for one in forecast.likeliest_first:
        risk = "" if one.risk is None else f", risk {one.risk:.0%}"
        yield "\n" + printable(f"Patient {one.patient}, visit {one.visit}: {_ANSWERS[one.prediction]}{risk}")
        yield from [wrapped(one.reasoning, 2)] if one.reasoning else ()
        for link in one.evidence:
            cause, verb = link.cause, "possible" if link.cause.is_hedged else "known"
            yield wrapped(
                f'{link.entry}, a {verb} cause: "{cause.sentence}" [{cause.url or cause.document}]', 4
            )


def evaluation_lines(evaluation: "Evaluation") -> Iterator[str]:
    from aetio.ehr.metrics import FIGURES

    scored = evaluation.splits[-1]
    yield printable(
        f"Predicting {evaluation.outcome}: {counted(scored.cases, 'test case')} of "
        f"{counted(scored.patients, 'patient')}, {scored.positive:,} positive."
    )
    yield "Figures are in percent, with 95% intervals."
    cells: list[list[object]] = []
    for group, rows in groupby(evaluation.rows, lambda row: row.group):
        cells.append([group, *[""] * (len(FIGURES) + 1)])
        cells += (
            [f"  {row.method}", *(getattr(row, name) for name in FIGURES), str(row.unreadable)]
            for row in rows
        )
    yield from table_lines(["", *FIGURES.values(), "unreadable"], cells)
    if evaluation.instructions:
        yield f"The critic's instructions are used by {', '.join(evaluation.kept_by) or 'no method'}."
