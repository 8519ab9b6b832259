"""aetio causes and aetio effects."""

from typing import TYPE_CHECKING, Any

import click

from aetio.cli.lists import list_lines, note_near_names
from aetio.cli.options import filter_options, format_option, index_option, patterns_option, stacked
from aetio.cli.output import print_record

if TYPE_CHECKING:
    from aetio.api import Index


_COUNT = click.IntRange(min=0)
_list_options = stacked(
    [
        click.option(
            "--evidence",
            type=_COUNT,
            metavar="N",
            help="Sentences for each entry. [default: 1 in a table, else 3]",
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
        patterns_option,
        filter_options,
        index_option,
        format_option,
    ]
)


@click.command()
@click.argument("symptoms", nargs=-1, required=True)
@_list_options
def causes(
    symptoms: tuple[str, ...], index: "Index", style: str, limit: int, group_by: str | None, **query: Any
) -> None:
    """Rank the causes of one or more symptoms, each with quoted evidence."""
    from aetio.etiologies.symptoms import join_unquoted

    answer = index.causes(*join_unquoted(list(symptoms)), **_with_evidence(query, style))
    if style == "table":
        click.echo(
            "\n".join(list_lines("cause", answer.symptoms, answer.causes, answer.set_aside, limit, group_by))
        )
    else:
        print_record(answer)
    note_near_names(answer.symptoms)


@click.command()
@click.argument("cause", nargs=-1, required=True)
@_list_options
def effects(
    cause: tuple[str, ...], index: "Index", style: str, limit: int, group_by: str | None, **query: Any
) -> None:
    """Rank what a disease, a drug or a procedure can cause."""
    answer = index.effects(" ".join(cause), **_with_evidence(query, style))
    if style == "table":
        click.echo(
            "\n".join(list_lines("effect", answer.causes, answer.effects, answer.set_aside, limit, group_by))
        )
    else:
        print_record(answer)
    note_near_names(answer.causes)


def _with_evidence(query: dict[str, Any], style: str) -> dict[str, Any]:
    usual = 1 if style == "table" else 3
    return query | {"evidence": usual if query["evidence"] is None else query["evidence"]}
