"""aetio evaluate."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.model_options import generation_options, model_options, note_usage, watching
from aetio.cli.options import PATH, format_option, index_option, stacked
from aetio.cli.output import note, print_table
from aetio.errors import AetioError
from aetio.plurals import counted
from aetio.saving import whole_file

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.etiologies.evaluation.sheets import Row
    from aetio.etiologies.records import Answer
    from aetio.verifier.models import Models

_list_options = stacked([model_options, generation_options, index_option])


def _new_sheet(_context: click.Context, _option: click.Parameter, path: Path) -> Path:
    if path.suffix.lower() != ".csv" or path.exists():
        raise click.BadParameter(
            "Name a .csv file that does not exist yet. An old sheet may hold judgements."
        )
    return path


_sheet_option = click.option(
    "--output", type=PATH, metavar="FILE", required=True, callback=_new_sheet, help="A new CSV file."
)


@click.group()
def evaluate() -> None:
    """Measure the patterns, the models and both together, against a reference or your own judgement."""


@evaluate.command()
@click.argument("symptoms", nargs=-1)
@click.option("--reference", type=PATH, metavar="FILE", help="Known causes, with columns symptom and cause.")
@_sheet_option
@_list_options
def pool(
    symptoms: tuple[str, ...], reference: Path | None, output: Path, models: "Models | None", index: "Index"
) -> None:
    """Write every cause from every source to a sheet, for `evaluate judged`."""
    from aetio.etiologies.evaluation import pooling, sheets
    from aetio.etiologies.symptoms import symptom_keys

    known = sheets.read_reference(reference) if reference else {}
    by_key = dict(zip(symptom_keys(known), known.values(), strict=True)) if known else {}
    rows = [
        row
        for key, symptom in symptom_keys(symptoms or known).items()
        for row in pooling.pool(_answer(index, symptom, models), by_key.get(key, ()))
    ]
    _write(rows, output, "judged")


@evaluate.command()
@click.argument("sheet", type=PATH)
@format_option
def judged(sheet: Path, style: str) -> None:
    """Pooled recall, precision and F, from a sheet with the columns symptom, cause, correct and found_by."""
    from aetio.etiologies.evaluation import figures, sheets

    print_table(figures.pooled_figures(sheets.read_judged(sheet)), style)


@evaluate.command()
@click.argument("file", type=PATH)
@_list_options
@format_option
def reference(file: Path, models: "Models | None", index: "Index", style: str) -> None:
    """Recall against known causes, from a table with the columns symptom and cause."""
    from aetio.etiologies.evaluation import figures, pooling, sheets

    known = sheets.read_reference(file)
    found = {symptom: pooling.pool(_answer(index, symptom, models)) for symptom in known}
    print_table(figures.reference_figures(known, found), style)


@evaluate.command()
@click.argument("symptoms", nargs=-1, required=True)
@click.option("--size", type=click.IntRange(min=1), default=5, show_default=True, help="From each list.")
@click.option("--seed", type=int, default=0, show_default=True)
@_sheet_option
@_list_options
def sample(
    symptoms: tuple[str, ...], size: int, seed: int, output: Path, models: "Models | None", index: "Index"
) -> None:
    """Draw causes at random from each path's lists to a sheet, for `evaluate precision`."""
    from aetio.etiologies.evaluation import pooling
    from aetio.etiologies.symptoms import symptom_keys

    pools = (pooling.pool(_answer(index, symptom, models)) for symptom in symptom_keys(symptoms).values())
    _write((row for rows in pools for row in pooling.sample(rows, size, seed)), output, "precision")


@evaluate.command()
@click.argument("sheet", type=PATH)
@format_option
def precision(sheet: Path, style: str) -> None:
    """Each path's precision, from a judged sample."""
    from aetio.etiologies.evaluation import figures, sheets

    print_table(figures.sample_figures(sheets.read_judged(sheet)), style)


def _answer(index: "Index", symptom: str, models: "Models | None") -> "Answer":
    """Curation would make the lists look better than the methods are."""
    with watching(models) as watch:
        answer = index.causes(symptom, evidence=1, curated=False, models=models, watch=watch)
    note_usage(answer.usage)
    if answer.unchecked:
        raise AetioError(f"The cap on calls left the list of {symptom} unfinished. Run it again to go on.")
    return answer


def _write(rows: Iterable["Row"], output: Path, next_command: str) -> None:
    from aetio.etiologies.evaluation.sheets import as_sheet

    rows = list(rows)
    with whole_file(output) as target:
        target.write_bytes(as_sheet(rows))
    note(
        f"Wrote {counted(len(rows), 'cause')}. Put yes or no under correct, "
        f"then run: aetio evaluate {next_command} {output}"
    )
