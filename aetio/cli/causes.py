"""aetio causes and aetio effects."""

import sys
from typing import TYPE_CHECKING, Any

import click

from aetio.cli import adding
from aetio.cli.lists import evidence_wanted, list_lines, note_near_names, write_list
from aetio.cli.model_options import generation_options, model_options, report_usage, watching
from aetio.cli.options import (
    SKIPPED_RECORDS,
    evidence_option,
    filter_options,
    format_option,
    index_option,
    output_option,
    patterns_option,
    qualifier_option,
    stacked,
)
from aetio.cli.output import note, print_lines, print_record
from aetio.etiologies.methods import METHODS, USUAL_METHOD
from aetio.etiologies.records import Answer, Effects, Etiology, Symptom

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.verifier.models import Models


_list_options = stacked(
    [
        evidence_option,
        click.option(
            "--limit",
            type=click.IntRange(min=0),
            default=25,
            metavar="N",
            help="Entries in a table; 0 is all. [default: 25]",
        ),
        click.option(
            "--group-by",
            type=click.Choice(["kind", "organ-system"]),
            help="Put a table's entries under headings.",
        ),
        output_option,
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
@click.option("--fetch", is_flag=True, help="First download the abstracts that name the symptom from PubMed.")
@adding.limit_option("--fetch-limit")
@model_options
@generation_options
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default=USUAL_METHOD,
    show_default=True,
    help="Whose causes are listed. model takes the unverified too.",
)
def causes(
    symptoms: tuple[str, ...],
    index: "Index",
    models: "Models | None",
    method: str,
    fetch: bool,
    fetch_limit: int,
    **options: Any,
) -> None:
    """Rank the causes of one or more symptoms, each with quoted evidence.

    With --model, a language model proposes more causes, which are checked against the index.
    """
    from aetio.etiologies.symptoms import describe_symptom, join_unquoted, symptom_keys

    names = join_unquoted(list(symptoms))
    skipped = 0
    for name in names if fetch else ():
        with adding.watching(f"Fetching {name}") as on_added:
            fetched = index.fetch_symptom(name, fetch_limit, watch=on_added)
        note(f"{name}: {fetched}")
        skipped += len(fetched.added.skipped)
    if fetch and not index.info().documents:
        note_near_names(describe_symptom(key, text, []) for key, text in symptom_keys(names).items())
    with watching(models) as watch:
        answer = index.causes(*names, models=models, method=method, watch=watch, **_query(options))
    _show(index, answer, "cause", answer.symptoms, answer.causes, options)
    report_usage(answer)
    if skipped:
        sys.exit(SKIPPED_RECORDS)


@click.command()
@click.argument("cause", nargs=-1, required=True)
@_list_options
def effects(cause: tuple[str, ...], index: "Index", **options: Any) -> None:
    """Rank what a disease, a drug or a procedure can cause."""
    answer = index.effects(" ".join(cause), **_query(options))
    _show(index, answer, "effect", answer.causes, answer.effects, options)


def _query(options: dict[str, Any]) -> dict[str, Any]:
    evidence = evidence_wanted(options["evidence"], options["output"], options["style"])
    return {name: options[name] for name in ("patterns", "filters", "curated")} | {"evidence": evidence}


def _show(
    index: "Index",
    answer: Answer | Effects,
    noun: str,
    asked: list[Symptom],
    listed: list[Etiology],
    options: dict[str, Any],
) -> None:
    if options["output"]:
        write_list(index, answer, options["output"], options["filters"])
    elif options["style"] == "table":
        print_lines(list_lines(noun, asked, listed, answer.set_aside, options["limit"], options["group_by"]))
    else:
        print_record(answer)
    note_near_names(asked)
