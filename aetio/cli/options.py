"""Options that several commands take."""

import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from aetio.cli.output import note, printable

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from aetio.api.index import Index

Record = TypeVar("Record", bound="DataclassInstance")
_OUTPUTS = ("output", "report")


class _Path(click.Path):
    """No command writes over a file that it was also given to read."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(super().convert(value, param, ctx))  # type: ignore[arg-type]
        if ctx and param and os.path.isfile(path):  # noqa: PTH113 - it must not raise
            is_output, status = param.name in _OUTPUTS, path.stat()
            if ctx.meta.setdefault(f"file {status.st_dev} {status.st_ino}", is_output) != is_output:
                raise click.UsageError(f"{printable(str(path))} is an input, so it cannot be the output too.")
        return path


PATH = _Path(path_type=Path, readable=False, allow_dash=True)
#: The exit status when some records or causes were skipped and the rest were used.
SKIPPED_RECORDS = 3


def _open_index(_context: click.Context, _option: click.Parameter, folder: Path | None) -> "Index":
    # Imported late, so that --help does not wait for NumPy.
    from aetio.api.index import Index

    return Index(folder, notify=note)


index_option = click.option(
    "--index",
    type=PATH,
    metavar="DIR",
    callback=_open_index,
    help="The index's folder. [default: $AETIO_INDEX, then your data folder]",
)
format_option = click.option(
    "--format", "style", type=click.Choice(["table", "json", "jsonl"]), default="table", show_default=True
)
patterns_option = click.option(
    "--patterns", metavar="SET", help="causes (the default), drug-effects, or a file of your own."
)
evidence_option = click.option(
    "--evidence",
    type=click.IntRange(min=0),
    metavar="N",
    help="Sentences for each entry. [default: 1 in a table, 3 in JSON, all in a file]",
)
output_option = click.option(
    "--output", type=PATH, metavar="FILE", help="Write the whole list as .csv, .xlsx or .ris."
)
_FILTERS = [
    click.option("--since", type=int, metavar="YEAR", help="Only papers of this year or later."),
    click.option("--until", type=int, metavar="YEAR", help="Only papers of this year or earlier."),
    click.option(
        "--type", "publication_types", type=click.Choice(["case-report", "trial", "review"]), multiple=True
    ),
    click.option("--age", "ages", type=click.Choice(["infant", "child", "adult", "elderly"]), multiple=True),
    click.option("--humans", "humans_only", is_flag=True, help="Leave out papers about animals."),
    click.option("--document", "ids", metavar="ID", multiple=True, help="Only the documents with these ids."),
    click.option(
        "--mentioning", default="", metavar="WORDS", help="Only documents with these in a sentence."
    ),
]
qualifier_option = click.option(
    "--qualifier", default="", metavar="WORD", help='The symptom must have it, such as "obstructive".'
)


def jobs_option(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets either as `jobs`."""

    @click.option(
        "--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. [default: one a core]"
    )
    @click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers instead.")
    @wraps(command)
    def with_jobs(jobs: int | None, cluster: str | None, **arguments: Any) -> None:
        if jobs and cluster:
            raise click.UsageError("Give --jobs or --cluster, not both.")
        command(jobs=cluster or jobs, **arguments)

    return with_jobs


def filter_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `filters`."""

    @wraps(command)
    def with_filters(**arguments: Any) -> None:
        from aetio.etiologies.filters import Filters

        filters = take_record(Filters, arguments)
        command(filters=filters, **arguments)

    return stacked(_FILTERS)(with_filters)


def take_record(kind: type[Record], arguments: dict[str, Any]) -> Record:
    """Its fields leave the arguments."""
    return kind(**{field.name: arguments.pop(field.name, field.default) for field in fields(kind)})


def stacked(options: Sequence[Callable[[Any], Any]]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)
