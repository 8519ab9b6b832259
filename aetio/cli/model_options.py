"""What the commands that ask models share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.options import SKIPPED_RECORDS, stacked, take_record
from aetio.cli.output import note, progress_bar
from aetio.etiologies.records import Answer
from aetio.llm.messages import Usage
from aetio.plurals import counted
from aetio.verifier.models import CONSTRAINTS, MOST_RUNS, USUAL_MOST_CALLS, USUAL_RUNS, Models

if TYPE_CHECKING:
    from aetio.etiologies.consulting import Progress, Watch

model_option = click.option(
    "--model",
    "names",
    multiple=True,
    metavar="MODEL",
    help="openai:NAME, azure:DEPLOYMENT, hf:REPO, or a name from the config file.",
)
timeout_option = click.option(
    "--timeout", type=click.FloatRange(0.01, 86_400), metavar="SECONDS", help="For one answer. [default: 120]"
)


def call_options(most_calls: int = USUAL_MOST_CALLS) -> Callable[[Callable[..., None]], Callable[..., None]]:
    cap = click.option(
        "--max-calls",
        type=click.IntRange(min=0),
        default=most_calls,
        metavar="N",
        help=f"To all models together. [default: {most_calls}]",
    )
    return stacked([cap, click.option("--fresh", is_flag=True, help="Use no cached answer."), timeout_option])


runs_option = click.option(
    "--runs",
    type=click.IntRange(1, MOST_RUNS),
    default=USUAL_RUNS,
    metavar="N",
    help=f"Lists from each model. [default: {USUAL_RUNS}]",
)
generation_options = stacked(
    [
        runs_option,
        click.option(
            "--vet", "vet_patterns", is_flag=True, help="Have the model re-check what patterns found."
        ),
    ]
)
_STAGES = [
    model_option,
    click.option(
        "--rank-model",
        "rank",
        metavar="MODEL",
        help="To pick sentences, or built-in. [default: the first model]",
    ),
    click.option(
        "--vet-model", "vet", metavar="MODEL", help="To judge them, or built-in. [default: the first model]"
    ),
    click.option(
        "--constraint",
        type=click.Choice(CONSTRAINTS),
        default=CONSTRAINTS[0],
        show_default=True,
        help="Evidence names both terms in any wording, exactly, or need not.",
    ),
    call_options(),
]


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `models`, which is None if none is used."""

    @wraps(command)
    def with_models(**arguments: Any) -> None:
        models = take_record(Models, arguments)
        command(models=None if models == Models() else models, **arguments)

    return stacked(_STAGES)(with_models)


@contextmanager
def watching(models: Models | None) -> Iterator["Watch | None"]:
    if not models:
        yield None
        return
    with progress_bar("Asking") as show:

        def watch(progress: "Progress") -> None:
            latest = progress.latest
            show(
                progress.done,
                progress.total,
                f"{latest.name[:30]}: {latest.status}" if latest else "Checking",
            )

        yield watch


def note_usage(usages: Iterable[Usage]) -> None:
    for usage in usages:
        note(str(usage))


def report_usage(answer: Answer) -> None:
    note_usage(answer.usage)
    if answer.unchecked:
        note(f"The cap on calls left {counted(answer.unchecked, 'cause')} unchecked. Run it again to go on.")
        sys.exit(SKIPPED_RECORDS)
