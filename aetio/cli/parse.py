"""aetio parse."""

import sys
from pathlib import Path

import click

from aetio.cli.options import PATH, SKIPPED_RECORDS
from aetio.cli.output import note


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--parser", default="builtin", metavar="NAME", help="builtin, spacy:PIPELINE or stanza:PACKAGE."
)
@click.option(
    "--format", hidden=True, expose_value=False, help="Every command takes it. This one prints CoNLL-U."
)
def parse(file: Path, parser: str) -> None:
    """Print a file's dependency trees as CoNLL-U.

    FILE is plain text, JSON Lines, PubMed XML, or CoNLL-U, whose tokens and sentences are kept.
    """
    from aetio.parsing import parse_file

    skipped: list[object] = []
    sys.stdout.writelines(parse_file(file, parser, skipped.append))
    sys.stdout.flush()
    for record in skipped:
        note(f"Skipped {record}")
    if skipped:
        sys.exit(SKIPPED_RECORDS)
