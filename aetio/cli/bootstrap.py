"""aetio bootstrap: a command for each step."""

import shlex
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.bootstrap_review import review_loop, suggestion_line
from aetio.cli.options import PATH, format_option, index_option, stacked
from aetio.cli.output import note, output_file, print_lines, print_record, print_records, printable
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.patterns.bootstrap.records import Seed, Slots

_PAIR: dict[str, Any] = {"type": (str, str), "multiple": True, "metavar": "EFFECT CAUSE"}
_TYPE = click.Choice(["anything", "condition", "chemical", "organism", "procedure", "medical"])
_set_options = stacked([click.argument("name"), index_option])


def _seed_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `seeds`, `wrong` and `slots`, which is None unless a type is given."""

    @wraps(command)
    def with_seeds(
        seed: list[tuple[str, str]],
        files: list[Path],
        not_seed: list[tuple[str, str]],
        effects: str | None,
        causes: str | None,
        **others: Any,
    ) -> None:
        from aetio.patterns.bootstrap.records import Seed, Slots
        from aetio.patterns.bootstrap.seed_files import read_seed_file

        seeds = [Seed.of(*pair) for pair in seed] + [one for path in files for one in read_seed_file(path)]
        slots = Slots(effects or "anything", causes or "anything") if effects or causes else None
        command(seeds=seeds, wrong=[Seed.of(*pair) for pair in not_seed], slots=slots, **others)

    options = [
        click.option("--seed", **_PAIR, help="A pair that has the relation."),
        click.option(
            "--seeds", "files", type=PATH, multiple=True, metavar="FILE", help="Pairs, in two columns."
        ),
        click.option("--not-seed", **_PAIR, help="A pair that does not."),
        click.option("--effects", type=_TYPE, help="What an effect must be. [default: anything]"),
        click.option("--causes", type=_TYPE, help="What a cause must be. [default: anything]"),
    ]
    return stacked(options)(with_seeds)


@click.group()
def bootstrap() -> None:
    """Build a pattern set from seed pairs. `review` guides you; the other commands are its steps."""


@bootstrap.command()
@click.argument("name", required=False)
@_seed_options
@click.option(
    "--limit",
    type=click.IntRange(0, 1 << 30),
    default=20,
    metavar="N",
    help="Suggestions; 0 is all. [default: 20]",
)
@index_option
@format_option
def suggest(
    name: str | None,
    seeds: list["Seed"],
    wrong: list["Seed"],
    slots: "Slots | None",
    limit: int,
    index: "Index",
    style: str,
) -> None:
    """Suggest patterns, the best first: for a saved set, or for some seeds without saving anything."""
    if bool(name) == bool(seeds or wrong or slots):
        raise click.UsageError("Give either --seed EFFECT CAUSE or the name of a saved set.")
    found = (
        index.bootstrap(name).suggestions(limit or None)
        if name
        else index.suggest(seeds, wrong, slots, limit or None)
    )
    if style == "table":
        print_lines(f"{suggestion_line(one)}\n  {printable(one.pattern)}" for one in found)
    else:
        records = (
            {
                "pattern": one.pattern,
                "text": one.wording.text,
                "blanks": one.wording.blanks,
                "seeds": one.seeds,
                "yield": one.matches,
                "new_pairs": one.new_pairs,
                "expected": one.expected,
                "merged": [other.text for other in one.merged],
            }
            for one in found
        )
        print_records(records, style)
    if not found:
        note(
            "No sentence links the names of a seed in a new way. Try a pair that papers often name together."
        )


@bootstrap.command()
@_set_options
@_seed_options
def seed(name: str, seeds: list["Seed"], wrong: list["Seed"], slots: "Slots | None", index: "Index") -> None:
    """Start a set, or add seeds to one."""
    index.bootstrap(name).sow(seeds, wrong, slots)
    note(f"Saved. Go on with: aetio bootstrap review {shlex.quote(name)}")


@bootstrap.command()
@_set_options
@_seed_options
def review(
    name: str, seeds: list["Seed"], wrong: list["Seed"], slots: "Slots | None", index: "Index"
) -> None:
    """Go through a set's suggestions, round after round. With seeds, it starts the set if need be."""
    if seeds or wrong or slots:
        index.bootstrap(name).sow(seeds, wrong, slots)
    review_loop(index.bootstrap(name))


@bootstrap.command()
@_set_options
@click.argument("pattern")
def accept(name: str, pattern: str, index: "Index") -> None:
    """Add a pattern, suggested or your own."""
    index.bootstrap(name).decide(pattern, "accept")
    note("You accepted the pattern.")


@bootstrap.command()
@_set_options
@click.argument("pattern")
def reject(name: str, pattern: str, index: "Index") -> None:
    """Leave a pattern out, and stop suggesting it."""
    index.bootstrap(name).decide(pattern, "reject")
    note("You rejected the pattern.")


@bootstrap.command("next")
@_set_options
def next_round(name: str, index: "Index") -> None:
    """Start the next round, with the pairs that the accepted patterns find most as new seeds."""
    work = index.bootstrap(name)
    work.next_round()
    state = work.state()
    note(f"Round {state.round} has {counted(len(state.seeds_that_are('right')), 'seed')}.")


@bootstrap.command()
@_set_options
def undo(name: str, index: "Index") -> None:
    """Take back the last step."""
    note(f"Undone: {index.bootstrap(name).undo()}.")


@bootstrap.command()
@click.argument("name", required=False)
@index_option
@format_option
def status(name: str | None, index: "Index", style: str) -> None:
    """Show what each round of a set has found, and what to do next. With no name, list the sets."""
    if not name:
        names = index.pattern_sets()
        print_lines(names) if style == "table" else print_records(names, style)
        return
    work = index.bootstrap(name)
    progress = work.progress(work.suggestions())
    if style != "table":
        print_record(progress)
        return
    for round, pairs in enumerate(progress.pairs, start=1):
        click.echo(f"Round {round}: {counted(pairs, 'pair')}")
    click.echo(f"{counted(len(progress.matches), 'accepted pattern')}. {progress.advice}")


@bootstrap.command()
@_set_options
@click.option("--output", type=PATH, metavar="FILE", help="Write here, not to standard output.")
def export(name: str, output: Path | None, index: "Index") -> None:
    """Write the accepted patterns as a file for --patterns."""
    text = index.bootstrap(name).export()
    if output is None or output == Path("-"):
        click.echo(text, nl=False)
        return
    with output_file(output) as target:
        target.write_text(text, encoding="utf-8")


@bootstrap.command()
@_set_options
@click.confirmation_option(prompt="Delete the set, with all its decisions?")
def delete(name: str, index: "Index") -> None:
    """Delete a set, with its seeds and decisions."""
    index.bootstrap(name).delete()
    note(f"Deleted {name}.")
