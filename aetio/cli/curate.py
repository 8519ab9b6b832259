"""aetio curate."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from aetio.cli.options import format_option, index_option, stacked
from aetio.cli.output import note, print_lines, print_records, printable

if TYPE_CHECKING:
    from aetio.api.index import Index


@click.group()
def curate() -> None:
    """Decide on a symptom's causes. The decisions apply to every later list, here and in the browser."""


def _command(*arguments: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return stacked([curate.command(), *map(click.argument, ("symptom", *arguments)), index_option])


@_command("cause")
def accept(symptom: str, cause: str, index: "Index") -> None:
    """Mark a cause as checked. One that was set aside joins the list."""
    note(f"You {index.review(symptom).accept(cause)}.")


@_command("cause")
def reject(symptom: str, cause: str, index: "Index") -> None:
    """Set a cause aside."""
    note(f"You {index.review(symptom).reject(cause)}.")


@_command("cause", "into")
def merge(symptom: str, cause: str, into: str, index: "Index") -> None:
    """Count a cause's papers under another cause."""
    note(f"You {index.review(symptom).merge(cause, into)}.")


@_command("cause", "name")
def rename(symptom: str, cause: str, name: str, index: "Index") -> None:
    """Show a cause under another name."""
    note(f"You {index.review(symptom).rename(cause, name)}.")


@_command("cause")
def restore(symptom: str, cause: str, index: "Index") -> None:
    """Forget that a cause was accepted or rejected."""
    note(f"You {index.review(symptom).restore(cause)}.")


@_command()
def undo(symptom: str, index: "Index") -> None:
    """Take back the last decision."""
    note(f"Undone: {index.review(symptom).undo()}.")


@_command()
def save(symptom: str, index: "Index") -> None:
    """Remember the list's papers, so that later lists show what is new."""
    index.review(symptom).save()
    note(f"Saved {symptom}.")


@_command()
def unsave(symptom: str, index: "Index") -> None:
    """Stop showing what is new. The decisions stay."""
    index.review(symptom).unsave()
    note(f"{symptom} is no longer saved.")


@_command()
@format_option
def show(symptom: str, index: "Index", style: str) -> None:
    """List the decisions so far."""
    decisions = index.review(symptom).decisions()
    if style == "table":
        print_lines(f"{one.time}  {printable(one.text)}" for one in decisions)
    else:
        print_records(decisions, style)
