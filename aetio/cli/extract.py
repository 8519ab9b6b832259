"""aetio extract."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.lists import note_near_names
from aetio.cli.mention_files import STYLES, write_mentions
from aetio.cli.options import PATH, SKIPPED_RECORDS, index_option, jobs_option, patterns_option
from aetio.cli.output import note
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.index.workers import Jobs


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@click.option(
    "--entities", type=PATH, metavar="PUBTATOR", help="Take the text, the spans and the ids from this file."
)
@click.option("--symptoms", type=PATH, metavar="FILE", help="Keep only these effects: a name a line.")
@patterns_option
@click.option(
    "--all", "set_aside", is_flag=True, help="Add the mentions that are set aside, such as negated ones."
)
@click.option("--output", type=PATH, metavar="FILE", help="Write here, not to standard output.")
@click.option(
    "--format", "style", type=click.Choice(STYLES), help="[default: the output's suffix, else table]"
)
@jobs_option
@index_option
def extract(
    paths: tuple[Path, ...],
    entities: Path | None,
    symptoms: Path | None,
    patterns: str | None,
    set_aside: bool,
    output: Path | None,
    style: str | None,
    jobs: "Jobs | None",
    index: "Index",
) -> None:
    """List every mention of a cause and its effect: in the index, or in the corpus files at PATHS."""
    from aetio.api.files import extract_entities, extract_files
    from aetio.corpus import read_names
    from aetio.etiologies.symptoms import describe_symptom, symptom_keys

    if paths and entities:
        raise click.UsageError("Give either corpus files or --entities, which has its own text.")
    names = read_names(symptoms) if symptoms else None
    if names:
        described = (describe_symptom(key, text, []) for key, text in symptom_keys(names).items())
        note_near_names(symptom for symptom in described if symptom.suggestions)
    skipped = 0

    def report(record: object) -> None:
        nonlocal skipped
        skipped += 1
        note(f"Skipped {record}")

    if entities:
        mentions = extract_entities(entities, names, patterns, set_aside, jobs)
    elif paths:
        mentions = extract_files(paths, names, patterns, set_aside, jobs, report)
    else:
        mentions = index.extract(names, patterns, set_aside, jobs)
    write_mentions(mentions, style, output)
    if skipped:
        note(f"Skipped {counted(skipped, 'bad record')}.")
        sys.exit(SKIPPED_RECORDS)
