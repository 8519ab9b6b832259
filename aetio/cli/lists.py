"""Ranked lists, for people."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.output import note, output_file, printable, wrapped
from aetio.etiologies.records import AGAINST, STANCES, Answer, Effects, Etiology, Evidence, Symptom
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.etiologies.filters import Filters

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
    apart = [entry for entry in listed + set_aside if entry.is_unverified_proposal]
    listed, set_aside = (
        [one for one in some if not one.is_unverified_proposal] for some in (listed, set_aside)
    )
    names, shown = printable(", ".join(symptom.text for symptom in asked)), listed[: limit or None]
    if listed:
        more = f" Showing {len(shown)}; --limit 0 shows all." if len(shown) < len(listed) else ""
        yield f"{counted(len(listed), noun)} of {names}.{more}"
        yield "The order is that of support in the literature. It is not prevalence."
    else:
        yield f"No sentence in the index gives any {noun} of {names}."
    if narrower := [name for symptom in asked for name in symptom.narrower]:
        yield wrapped(f"This covers: {_some(narrower)}.", 0)

    disputes = {(entry.concept or entry.name, entry.stance): entry.documents for entry in set_aside}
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
    yield from _proposed(apart)
    yield from _set_aside(noun, set_aside)


def verdict_lines(answer: Answer) -> Iterator[str]:
    verified = sum(entry.status == "verified" for entry in answer.causes)
    symptom = printable(answer.symptoms[0].text)
    yield f"Verified: {verified} of {counted(len(answer.causes), 'cause')} of {symptom}."
    yield "A cause that is not verified is not ruled out: the index may lack the paper."
    for number, entry in enumerate(answer.causes, start=1):
        yield from _entry(f"{number:>3}.", entry, [])


def evidence_wanted(given: int | None, output: Path | None, style: str) -> int:
    return given if given is not None else sys.maxsize if output else 1 if style == "table" else 3


def write_list(index: "Index", answer: Answer | Effects, path: Path, filters: "Filters") -> None:
    content = index.export(answer, path.suffix.lower().removeprefix("."), filters)
    with output_file(path) as target:
        target.write_bytes(content)


def quotation(evidence: Evidence) -> Iterator[str]:
    yield wrapped(f'"{evidence.sentence}"', 5)
    source = "  ".join(str(part) for part in (evidence.document, evidence.year, evidence.url) if part)
    yield " " * 5 + click.style(printable(source), dim=True)
    if evidence.remark:
        yield click.style(wrapped(f"The model's reason: {evidence.remark}", 5), dim=True)


def _proposed(entries: list[Etiology]) -> Iterator[str]:
    if entries:
        yield f"\nProposed by a model, and NOT verified: {len(entries):,}. They may be wrong or invented."
    for stance in STANCES:
        names = [entry.name for entry in entries if entry.stance == stance and not entry.evidence]
        yield from [wrapped(STANCES[stance], 2), wrapped("; ".join(names), 5)] if names else []
    for entry in entries:
        yield from _entry("   ?", entry, []) if entry.evidence else []


def _set_aside(noun: str, entries: list[Etiology]) -> Iterator[str]:
    tier = [entry for entry in entries if entry.stance == "co-mentioned"]
    if others := [entry for entry in entries if entry.stance != "co-mentioned"]:
        yield f"\nSet aside, not counted as {noun}s: {len(others):,}. --format json has them all."
        # What the literature denies matters more to a reader than what it leaves open.
        for entry in sorted(others, key=lambda entry: entry.stance not in AGAINST)[:_SET_ASIDE_SHOWN]:
            yield from _entry("   -", entry, [])
    if tier:
        yield "\nOften in the same paper, but never stated as a cause:"
        yield wrapped(", ".join(f"{entry.name} ({entry.documents})" for entry in tier), 5)


def _entry(marker: str, entry: Etiology, remarks: list[str]) -> Iterator[str]:
    is_plain = entry.status == "extracted" or not (entry.checked_by or entry.models)
    status = [entry.status] * (not is_plain) + [entry.stance] * (entry.stance != "affirmed")
    status += [f"found by {' and '.join(entry.found_by)}"] * ("model" in entry.found_by)
    status += ["accepted"] * entry.accepted + [f"{entry.new_documents} new"] * bool(entry.new_documents)
    facts = printable(
        ", ".join([*[counted(entry.documents, "paper")] * bool(entry.documents), *status, *remarks])
    )
    filing = ", ".join(label for label in (entry.kind, entry.organ_system) if label and label != "other")
    name = click.style(printable(entry.name), bold=True)
    yield f"\n{marker} {name}  ({facts})" + (click.style(f"  {filing}", dim=True) if filing else "")
    if not entry.documents:
        yield wrapped(STANCES[entry.stance], 5)
    if entry.variants:
        yield wrapped(f"Includes {_some([variant.name for variant in entry.variants])}.", 5)
    for evidence in entry.evidence:
        yield from quotation(evidence)


def _some(names: list[str]) -> str:
    more = f", and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return "; ".join(names[:_NAMES_SHOWN]) + more
