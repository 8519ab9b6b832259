"""Options that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.output import note

if TYPE_CHECKING:
    from aetio.api import Index

PATH = click.Path(path_type=Path, readable=False, allow_dash=True)
#: The exit status when some records were skipped and the rest were used.
SKIPPED_RECORDS = 3


def _open_index(_context: click.Context, _option: click.Parameter, folder: Path | None) -> "Index":
    # Imported late, so that --help does not wait for NumPy.
    from aetio.api import Index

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
    "--patterns", type=PATH, metavar="FILE", help="Use these patterns, not the default set."
)
