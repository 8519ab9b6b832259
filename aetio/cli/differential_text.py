"""A differential and an evaluation, for people."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from aetio.cli.lists import quotation
from aetio.cli.output import printable, table_lines, wrapped
from aetio.differential.records import CAUTION, LINKS, Diagnosis, Differential
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.differential.evaluation import Accuracy, Evaluation

_GROUPS_SHOWN, _QUOTED = 6, 2


def differential_lines(found: Differential) -> Iterator[str]:
    voters = sum(not source.problem for source in found.sources)
    yield wrapped(f"{found.summary} {CAUTION}", 0)
    yield from (wrapped(f"No vote from {one.name}. {one.problem}", 0) for one in found.sources if one.problem)
    for title, symptoms in (("Findings", found.symptoms), ("Denied", found.denied)):
        yield from [wrapped(f"{title}: {'; '.join(one.name for one in symptoms)}.", 0)] if symptoms else []
    for rank, diagnosis in enumerate(found.diagnoses, start=1):
        support = f", {len(diagnosis.votes)} of {voters}" if voters else ""
        name = click.style(printable(diagnosis.name), bold=True)
        yield f"\n{rank:>3}. {name}  ({diagnosis.score:.2f}{support})"
        yield from _details(diagnosis)
    if found.unnamed:
        yield "\nNamed by no source, but papers give each as a cause of several of the findings:"
    for diagnosis in found.unnamed:
        yield f"\n   + {click.style(printable(diagnosis.name), bold=True)}"
        yield from _details(diagnosis)


def evaluation_lines(evaluation: "Evaluation") -> Iterator[str]:
    yield f"{counted(evaluation.cases, 'case')} of {counted(evaluation.diseases, 'disease')}."
    yield "\nThe mean of all groups of each size, in percent, with 95% intervals:"
    yield from _table(evaluation.means)
    own = sorted(
        (row for row in evaluation.groups if row.method == "concepts"), key=lambda row: -row.top5.value
    )
    sizes = sorted({row.size for row in own})
    yield "\nThe best groups. --output or --format json has them all, by every method:"
    yield from _table(
        [row for size in sizes for row in [row for row in own if row.size == size][:_GROUPS_SHOWN]]
    )


def _table(rows: list["Accuracy"]) -> Iterator[str]:
    names = [
        "method",
        "size",
        "top1",
        "top3",
        "top5",
        "best member",
        "ceiling",
        "sources" * bool(rows[0].sources),
    ]
    return table_lines(
        names,
        [
            [
                one.method,
                one.size,
                one.top1,
                one.top3,
                one.top5,
                one.best_member,
                one.ceiling,
                ", ".join(one.sources),
            ]
            for one in rows
        ],
    )


def _details(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.votes:
        votes = (
            f"{vote.source} #{vote.rank}" + f" ({vote.text})" * (vote.text.lower() != diagnosis.name.lower())
            for vote in diagnosis.votes
        )
        yield wrapped(", ".join(votes), 5)
    for stance, meaning in LINKS.items():
        if links := [link for link in diagnosis.literature if link.stance == stance]:
            yield wrapped(
                f"{meaning}: {', '.join(f'{link.symptom} ({link.documents})' for link in links)}.", 5
            )
    # One sentence may cover two findings.
    for evidence in {
        link.evidence[0].sentence: link.evidence[0] for link in diagnosis.literature[:_QUOTED]
    }.values():
        yield from quotation(evidence)
