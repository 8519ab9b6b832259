"""Ranked lists, for people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import click

from aetio.cli.output import note, printable, wrapped
from aetio.etiologies.records import AGAINST, Etiology, Evidence, Symptom
from aetio.plurals import counted

_SET_ASIDE_SHOWN = 5
_NAMES_SHOWN = 6


def note_near_names(symptoms: Iterable[Symptom]) -> None:
    for symptom in symptoms:
        if symptom.suggestions:
            note(
                f"{symptom.text!r} is not in the vocabulary. Did you mean: {', '.join(symptom.suggestions)}?"
            )
        elif not symptom.concept:
            note(f"{symptom.text!r} is not in the vocabulary: it is matched as written.")


def list_lines(
    noun: str,
    asked: list[Symptom],
    listed: list[Etiology],
    set_aside: list[Etiology],
    limit: int,
    group_by: str | None,
) -> Iterator[str]:
    names, shown = printable(", ".join(symptom.text for symptom in asked)), listed[: limit or None]
    if listed:
        more = f" Here are {len(shown)}; --limit 0 shows all." if len(shown) < len(listed) else ""
        yield f"{counted(len(listed), noun)} of {names}.{more}"
        yield "The order is that of support in the literature. It is not prevalence."
    else:
        yield f"No sentence in the index gives any {noun} of {names}."
    if narrower := [name for symptom in asked for name in symptom.narrower]:
        yield wrapped(f"This covers: {_some(narrower)}.", 0)

    disputes = {(entry.concept or entry.name, entry.status): entry.documents for entry in set_aside}
    groups = defaultdict(list)
    for rank, entry in enumerate(shown, start=1):
        groups[{None: "", "kind": entry.kind}.get(group_by, entry.organ_system or "other")].append(
            (rank, entry)
        )
    for heading, members in groups.items():
        yield from [f"\n{click.style(heading.upper(), underline=True)}"] if heading else []
        for rank, entry in members:
            counts = ((disputes.get((entry.concept or entry.name, reason)), reason) for reason in AGAINST)
            against = [f"{count} {reason}" for count, reason in counts if count]
            yield from _entry(f"{rank:>3}.", entry, against + entry.symptoms * (len(asked) > 1))
    yield from _set_aside(noun, set_aside)


def quotation(evidence: Evidence) -> Iterator[str]:
    yield wrapped(f'"{evidence.sentence}"', 5)
    source = "  ".join(str(part) for part in (evidence.document, evidence.year, evidence.url) if part)
    yield " " * 5 + click.style(printable(source), dim=True)


def _set_aside(noun: str, entries: list[Etiology]) -> Iterator[str]:
    tier = [entry for entry in entries if entry.status == "co-mentioned"]
    if others := [entry for entry in entries if entry.status != "co-mentioned"]:
        yield f"\nSet aside, not counted as {noun}s: {len(others):,}. --format json has them all."
        # What the literature denies matters more to a reader than what it leaves open.
        for entry in sorted(others, key=lambda entry: entry.status not in AGAINST)[:_SET_ASIDE_SHOWN]:
            yield from _entry("   -", entry, [])
    if tier:
        yield "\nOften in the same paper, but never stated as a cause:"
        yield wrapped(", ".join(f"{entry.name} ({entry.documents})" for entry in tier), 5)


def _entry(marker: str, entry: Etiology, remarks: list[str]) -> Iterator[str]:
    status = [] if entry.status == "affirmed" else [entry.status]
    status += ["accepted"] * entry.accepted + [f"{entry.new_documents} new"] * bool(entry.new_documents)
    facts = printable(", ".join([counted(entry.documents, "paper"), *status, *remarks]))
    filing = ", ".join(label for label in (entry.kind, entry.organ_system) if label and label != "other")
    name = click.style(printable(entry.name), bold=True)
    yield f"\n{marker} {name}  ({facts})" + (click.style(f"  {filing}", dim=True) if filing else "")
    if entry.variants:
        yield wrapped(f"Includes {_some([variant.name for variant in entry.variants])}.", 5)
    for evidence in entry.evidence:
        yield from quotation(evidence)


def _some(names: list[str]) -> str:
    more = f", and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return "; ".join(names[:_NAMES_SHOWN]) + more
