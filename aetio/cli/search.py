"""aetio search."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.options import PATH, filter_options, format_option, index_option
from aetio.cli.output import note, print_record, print_records, printable, wrapped
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index
    from aetio.etiologies.filters import Filters
    from aetio.patterns.query.records import Match, Results

_VALUES_SHOWN = 8


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(0, 1 << 60),
    default=20,
    metavar="N",
    help="Matches; 0 is all. [default: 20]",
)
@click.option(
    "--kind",
    type=click.Choice(["keywords", "sequence", "example", "pattern"]),
    help="How to read the query. [default: by its marks]",
)
@click.option(
    "--list",
    "files",
    type=(str, PATH),
    multiple=True,
    metavar="NAME FILE",
    help="{NAME} is any line of FILE.",
)
@click.option("--counts", is_flag=True, help="Show only how the query was read, and each capture's values.")
@click.option("--semantic", is_flag=True, help="The sentences nearest in meaning. Run `index embed` first.")
@filter_options
@index_option
@format_option
def search(
    query: tuple[str, ...],
    limit: int,
    kind: str | None,
    files: tuple[tuple[str, Path], ...],
    counts: bool,
    semantic: bool,
    filters: "Filters",
    index: "Index",
    style: str,
) -> None:
    """Find sentences: by keywords, by a sequence with gaps, by example or by a pattern.

    \b
      aetio search 'fever rash drug:[entity=chemical]'
      aetio search 'caused by ... <>germ:[entity=organism]'
      aetio search '<>:sciatica is $caused by <>:endometriosis'

    Use single quotes, or the shell takes $caused for a variable.
    """
    from aetio.corpus import read_names
    from aetio.patterns.query.results import MOST_MATCHES, describe_limit

    if semantic:
        if kind or files or counts:
            raise click.UsageError("--semantic takes plain words, without --kind, --list or --counts.")
        _print_similar(" ".join(query), limit, filters, index, style)
        return
    text, lists = " ".join(query), {name: read_names(path) for name, path in files}
    if style != "table" and not counts:
        matches = index.matches(text, kind, lists, filters)
        print_records(islice(matches, limit or None), style)
        if next(matches, None):
            note(f"These are the first {limit:,} matches. --limit 0 gives all.")
        return
    results = index.search(text, 0 if counts else limit or MOST_MATCHES, 0, kind, lists, filters)
    if style == "table":
        _print_table(results, None if counts else _VALUES_SHOWN)
    else:
        print_record(results)
    if results.limit:
        note(f"{describe_limit(results.limit)} With --format jsonl --limit 0 there is no limit.")


def match_lines(match: "Match") -> str:
    from aetio.patterns.query.highlighting import match_pieces

    marked = "".join(f"[{name}: {text}]" if name else text for text, name in match_pieces(match))
    source = "  ".join(
        str(part) for part in (match.document, match.year, match.url, "RETRACTED" * match.retracted) if part
    )
    return f"{wrapped(marked, 2)}\n  {click.style(printable(source), dim=True)}"


def _print_similar(text: str, limit: int, filters: "Filters", index: "Index", style: str) -> None:
    from aetio.verifier.meaning import MOST_MATCHES

    matches = index.similar(text, limit or MOST_MATCHES, filters)
    if style == "table":
        click.echo(
            "\n\n".join(
                [f"The {counted(len(matches), 'sentence')} nearest in meaning.", *map(match_lines, matches)]
            )
        )
    else:
        print_records(matches, style)


def _print_table(results: "Results", values_shown: int | None) -> None:
    more = (
        f" Showing {len(results.matches)}; --limit 0 shows all."
        if 0 < len(results.matches) < results.total
        else ""
    )
    click.echo(f"{counted(results.total, 'match')}.{more}")
    click.echo(wrapped(f"Read as {results.kind}: {results.pattern[:500]}", 0))
    for name, values in results.values.items():
        if values:
            click.echo(
                wrapped(
                    f"{name}: " + ", ".join(f"{one.text} ({one.matches:,})" for one in values[:values_shown]),
                    0,
                )
            )
    for match in results.matches:
        click.echo(f"\n{match_lines(match)}")
