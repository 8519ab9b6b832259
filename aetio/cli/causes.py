"""aetio causes."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.options import format_option, index_option, patterns_option
from aetio.cli.output import counted, note, print_record, printable
from aetio.etiologies.records import Answer, Etiology, Evidence, Symptom

if TYPE_CHECKING:
    from aetio.api import Index

_SET_ASIDE_SHOWN = 5
_AGAINST = ("negated", "retracted")
_WIDEST = 110


@click.command()
@click.argument("symptoms", nargs=-1, required=True)
@click.option(
    "--evidence",
    type=click.IntRange(min=0),
    metavar="N",
    help="Sentences for each cause. [default: 1 in a table, else 3]",
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=25,
    show_default=True,
    metavar="N",
    help="Causes in a table; 0 is all. JSON always has all.",
)
@patterns_option
@index_option
@format_option
def causes(
    symptoms: tuple[str, ...],
    evidence: int | None,
    limit: int,
    patterns: Path | None,
    index: "Index",
    style: str,
) -> None:
    """Rank the causes of one or more symptoms, each with quoted evidence."""
    from aetio.etiologies.symptoms import join_unquoted

    if evidence is None:
        evidence = 1 if style == "table" else 3
    answer = index.causes(*join_unquoted(list(symptoms)), evidence=evidence, patterns=patterns)
    if style == "table":
        click.echo("\n".join(_table(answer, limit or len(answer.causes))))
    else:
        print_record(answer)
    note_near_names(answer.symptoms)


def note_near_names(symptoms: Iterable[Symptom]) -> None:
    for symptom in symptoms:
        if symptom.suggestions:
            note(
                f"{symptom.text!r} is not in the vocabulary. Did you mean: {', '.join(symptom.suggestions)}?"
            )
        elif not symptom.concept:
            note(f"{symptom.text!r} is not in the vocabulary: it is matched as written.")


def _table(answer: Answer, limit: int) -> Iterator[str]:
    asked = printable(", ".join(symptom.text for symptom in answer.symptoms))
    if not answer.causes:
        yield f"No sentence in the index gives a cause of {asked}."
    else:
        shown = f" The first {limit}; --limit 0 shows all." if limit < len(answer.causes) else ""
        yield f"{counted(len(answer.causes), 'cause')} of {asked}, by support in the literature.{shown}"
    disputes = {(entry.name, entry.status): entry.documents for entry in answer.set_aside}
    for rank, etiology in enumerate(answer.causes[:limit], start=1):
        against = [
            f"{count} {reason}" for reason in _AGAINST if (count := disputes.get((etiology.name, reason)))
        ]
        yield from _entry(f"{rank:>3}.", etiology, against + etiology.symptoms * (len(answer.symptoms) > 1))
    if answer.set_aside:
        yield f"\nSet aside, not counted as causes: {len(answer.set_aside):,}. --format json has them all."
        for etiology in answer.set_aside[:_SET_ASIDE_SHOWN]:
            yield from _entry("   -", etiology, [])


def _entry(marker: str, etiology: Etiology, remarks: list[str]) -> Iterator[str]:
    status = [] if etiology.status == "affirmed" else [etiology.status]
    facts = printable(", ".join([counted(etiology.documents, "paper"), *status, *remarks]))
    yield f"\n{marker} {click.style(printable(etiology.name), bold=True)}  ({facts})"
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 40)
    for evidence in etiology.evidence:
        quote = printable(f'"{evidence.sentence}"')
        yield textwrap.fill(quote, width, initial_indent=" " * 5, subsequent_indent=" " * 6)
        yield " " * 5 + click.style(_source(evidence), dim=True)


def _source(evidence: Evidence) -> str:
    parts = [evidence.document, evidence.year, evidence.url]
    return printable("  ".join(str(part) for part in parts if part))
