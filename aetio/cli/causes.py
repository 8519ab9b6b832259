"""aetio causes and aetio effects."""

import sys
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.lists import list_lines, note_near_names
from aetio.cli.options import (
    PATH,
    filter_options,
    format_option,
    index_option,
    patterns_option,
    qualifier_option,
    stacked,
)
from aetio.cli.output import print_record, whole_file
from aetio.etiologies.records import Answer, Effects, Etiology, Symptom

if TYPE_CHECKING:
    from aetio.api.index import Index


_COUNT = click.IntRange(min=0)
_list_options = stacked(
    [
        click.option(
            "--evidence",
            type=_COUNT,
            metavar="N",
            help="Sentences for each entry. [default: 1 in a table, 3 in JSON, all in a file]",
        ),
        click.option(
            "--limit",
            type=_COUNT,
            default=25,
            metavar="N",
            help="Entries in a table; 0 is all. [default: 25]",
        ),
        click.option(
            "--group-by",
            type=click.Choice(["kind", "organ-system"]),
            help="Put a table's entries under headings.",
        ),
        click.option(
            "--output", type=PATH, metavar="FILE", help="Write the whole list as .csv, .xlsx or .ris."
        ),
        click.option("--curated/--uncurated", default=True, help="Apply your saved decisions, or do not."),
        patterns_option,
        filter_options,
        qualifier_option,
        index_option,
        format_option,
    ]
)


@click.command()
@click.argument("symptoms", nargs=-1, required=True)
@_list_options
def causes(symptoms: tuple[str, ...], index: "Index", **options: Any) -> None:
    """Rank the causes of one or more symptoms, each with quoted evidence."""
    from aetio.etiologies.symptoms import join_unquoted

    answer = index.causes(*join_unquoted(list(symptoms)), **_query(options))
    _show(index, answer, "cause", answer.symptoms, answer.causes, options)


@click.command()
@click.argument("cause", nargs=-1, required=True)
@_list_options
def effects(cause: tuple[str, ...], index: "Index", **options: Any) -> None:
    """Rank what a disease, a drug or a procedure can cause."""
    answer = index.effects(" ".join(cause), **_query(options))
    _show(index, answer, "effect", answer.causes, answer.effects, options)


def _query(options: dict[str, Any]) -> dict[str, Any]:
    usual = sys.maxsize if options["output"] else 1 if options["style"] == "table" else 3
    evidence = usual if options["evidence"] is None else options["evidence"]
    return {name: options[name] for name in ("patterns", "filters", "curated")} | {"evidence": evidence}


def _show(
    index: "Index",
    answer: Answer | Effects,
    noun: str,
    asked: list[Symptom],
    listed: list[Etiology],
    options: dict[str, Any],
) -> None:
    if output := options["output"]:
        content = index.export(answer, output.suffix.lower().removeprefix("."), options["filters"])
        with whole_file(output) as target:
            target.write_bytes(content)
    elif options["style"] == "table":
        click.echo(
            "\n".join(
                list_lines(noun, asked, listed, answer.set_aside, options["limit"], options["group_by"])
            )
        )
    else:
        print_record(answer)
    note_near_names(asked)
