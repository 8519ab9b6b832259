"""aetio extract."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.causes import note_near_names
from aetio.cli.options import PATH, format_option, index_option, patterns_option
from aetio.cli.output import print_records, printable

if TYPE_CHECKING:
    from aetio.api import Index

_ROW = "{:<18} {:<38} {:<30} {:<11} {:<13} {}\n"


@click.command()
@click.option("--symptoms", type=PATH, metavar="FILE", help="Keep only these effects: a name a line.")
@patterns_option
@click.option(
    "--all", "set_aside", is_flag=True, help="Add the mentions that are set aside, such as negated ones."
)
@index_option
@format_option
def extract(
    symptoms: Path | None, patterns: Path | None, set_aside: bool, index: "Index", style: str
) -> None:
    """List every mention of a cause and its effect in the index."""
    from aetio.corpus import read_names
    from aetio.etiologies.symptoms import read_symptoms

    names = read_names(symptoms) if symptoms else None
    mentions = index.extract(names, patterns, set_aside)
    if names:
        note_near_names(symptom for symptom in read_symptoms(names).values() if symptom.suggestions)
    if style != "table":
        print_records(mentions, style)
        return
    sys.stdout.write(_ROW.format("document", "cause", "effect", "relation", "status", "sentence"))
    for mention in mentions:
        status = mention.set_aside or mention.assertion
        cells = (
            mention.document,
            mention.cause.text,
            mention.effect.text,
            mention.relation,
            status,
            mention.sentence,
        )
        sys.stdout.write(_ROW.format(*map(printable, cells)))
    sys.stdout.flush()
