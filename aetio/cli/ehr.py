"""aetio ehr: narratives, cohorts, and agents that predict from health records."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.ehr_options import (
    model_options,
    path_argument,
    report_option,
    task_option,
    training_options,
    writable,
)
from aetio.cli.ehr_text import agent_lines, evaluation_lines, exclusion_lines, forecast_lines, note_contents
from aetio.cli.model_options import note_usage
from aetio.cli.options import PATH, SKIPPED_RECORDS, format_option
from aetio.cli.output import (
    note,
    print_lines,
    print_record,
    print_records,
    print_table,
    printable,
    progress_bar,
    wrapped,
)
from aetio.ehr import methods
from aetio.ehr.models import AgentModels
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.api.patients import Patients
    from aetio.ehr.causes import Cause
    from aetio.ehr.tasks import Task


@click.group()
def ehr() -> None:
    """Predict diseases from health records.

    PATH is a folder of MIMIC-III, MIMIC-IV, OMOP, Synthea or FHIR files, the UCI diabetes table,
    or a table with the columns patient, visit, date, system and code.
    """


@ehr.command()
@path_argument
@format_option
def narratives(path: Path, style: str) -> None:
    """Each visit as a model would read it."""
    with _opened(path) as patients:
        if style != "table":
            print_records(patients.narratives(), style)
            return
        print_lines(
            f"{printable(f'Patient {one.patient}, visit {one.visit}')}\n{wrapped(one.text, 2)}"
            for one in patients.narratives()
        )


@ehr.command()
@path_argument
@format_option
def unknown(path: Path, style: str) -> None:
    """The codes and texts that have no name, the commonest first."""
    with _opened(path) as patients:
        print_table(patients.unknown_codes(), style)


@ehr.command()
@path_argument
@task_option
@format_option
def cohort(path: Path, task: "Task", style: str) -> None:
    """Who is in a task's cohort, and who was excluded. As JSON, every case."""
    with _opened(path) as patients:
        found = patients.cohort(task)
    if style == "table":
        print_table(found.splits, style)
        print_lines(exclusion_lines(found.excluded))
    else:
        print_records(found.members(), style)


@ehr.command()
@path_argument
@task_option
@click.option(
    "--output",
    required=True,
    type=PATH,
    metavar="FILE",
    callback=writable,
    help="The agent file, in TOML.",
)
@click.option(
    "--method",
    type=click.Choice([methods.LOGISTIC, *methods.STRATEGIES]),
    help=f"[default: {methods.LOGISTIC}, or with a model {methods.USUAL_STRATEGY}]",
)
@model_options
@training_options
def train(
    path: Path,
    task: "Task",
    output: Path,
    models: AgentModels,
    generate: bool,
    index: "Index",
    **settings: Any,
) -> None:
    """Train an agent and save it. If it is interrupted, the same command resumes."""
    causes = _causes(index, task, models, generate)
    with _opened(path) as patients, progress_bar("Training") as watch:
        agent = patients.train(task, models, causes=causes, watch=watch, **settings)
    agent.save(output)
    print_lines(agent_lines(agent, output))


@ehr.command()
@path_argument
@click.option("--agent", "agent_file", required=True, type=PATH, metavar="FILE", help="From `ehr train`.")
@click.option("--patient", "named", multiple=True, metavar="ID", help="Only these patients.")
@click.option("--reasons/--no-reasons", default=True, help="A model's reasons take one more call a patient.")
@report_option
@model_options
@format_option
def predict(
    path: Path,
    agent_file: Path,
    named: tuple[str, ...],
    reasons: bool,
    report: Path | None,
    models: AgentModels,
    style: str,
) -> None:
    """Predict for each patient whose outcome is still to come, with reasons and cited causes."""
    from aetio.ehr.agent import Agent

    agent = Agent.load(agent_file)
    with _opened(path) as patients, progress_bar("Predicting") as watch:
        forecast = patients.predict(agent, models, named, reasons, watch)
    if report:
        forecast.save_report(report)
        note(f"Wrote {report}.")
    for line in exclusion_lines(forecast.excluded):
        note(line)
    if style == "table":
        print_lines(forecast_lines(forecast))
    else:
        print_records(forecast.predictions, style)
    if unreadable := sum(one.prediction is None for one in forecast.predictions):
        note(f"The model's answer could not be read for {counted(unreadable, 'patient')}.")
        sys.exit(SKIPPED_RECORDS)


@ehr.command()
@path_argument
@task_option
@click.option(
    "--method", "methods", type=click.Choice(list(methods.STRATEGIES)), multiple=True, help="[default: all]"
)
@click.option(
    "--test",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Cases to score; 0 is all. [default: all, or with a model {methods.USUAL_TEST_CASES}]",
)
@report_option
@model_options
@training_options
@format_option
def evaluate(
    path: Path,
    task: "Task",
    report: Path | None,
    models: AgentModels,
    generate: bool,
    index: "Index",
    style: str,
    **settings: Any,
) -> None:
    """Score the baselines, and with a model each way of prompting it, on test patients."""
    causes = _causes(index, task, models, generate)
    with _opened(path) as patients, progress_bar("Evaluating") as watch:
        evaluation = patients.evaluate(task, models, causes=causes, watch=watch, **settings)
    if report:
        evaluation.save_report(report)
        note(f"Wrote {report}.")
    if style == "table":
        print_lines(evaluation_lines(evaluation))
    elif style == "json":
        print_record(evaluation)
    else:
        print_records(evaluation.rows, style)


@contextmanager
def _opened(path: Path) -> Iterator["Patients"]:
    from aetio.api.patients import Patients

    with progress_bar("Reading"):
        patients = Patients(path)
    with patients:
        note_contents(patients)
        try:
            yield patients
        finally:
            note_usage(patients.usage)


def _causes(index: "Index", task: "Task", models: AgentModels, generate: bool) -> list["Cause"]:
    from aetio.verifier.models import Models

    if generate and not models.name:
        raise click.UsageError("--generate needs --model.")
    if not generate and not index.info().documents:
        note(f"The index in {index.folder} is empty, so no causes are cited.")
        return []
    asked = Models(models.name or (), max_calls=models.max_calls, fresh=models.fresh, timeout=models.timeout)
    causes = index.task_causes(task, models=asked if generate else None)
    note(f"The index gives {counted(len(causes), 'cause')} of {task.target.name}.")
    return causes
