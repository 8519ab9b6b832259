"""Write docs/reference.md from the commands' own help: python -m scripts.command_reference"""

from collections.abc import Iterator
from pathlib import Path

import click

from aetio.cli import main

REFERENCE = Path(__file__).parents[1] / "docs/reference.md"
_INTRODUCTION = """\
# Command reference

This page is each command's `--help`, written by `python -m scripts.command_reference`.
[Output](output.md) has the exit statuses and the keys of the JSON.
"""


def contexts(
    command: click.Command = main, name: str = "aetio", parent: click.Context | None = None
) -> Iterator[click.Context]:
    """Of the command, and of all under it."""
    context = click.Context(command, parent, name, terminal_width=110, max_content_width=110)
    yield context
    for name, inner in sorted(command.commands.items()) if isinstance(command, click.Group) else ():
        yield from contexts(inner, name, context)


def reference() -> str:
    sections = [_INTRODUCTION]
    for context in contexts():
        heading = "#" * (1 + (context.command_path.count(" ") or 1))
        sections.append(f"{heading} {context.command_path}\n\n```text\n{context.get_help()}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
