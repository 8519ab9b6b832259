"""aetio chains."""

from typing import TYPE_CHECKING, Any

import click

from aetio.cli.lists import quotation
from aetio.cli.options import filter_options, format_option, index_option, qualifier_option
from aetio.cli.output import print_records, printable
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.api.index import Index


@click.command()
@click.argument("symptom", nargs=-1, required=True)
@click.option("--from", "cause", metavar="CAUSE", help="Only chains that start here.")
@click.option(
    "--links", type=int, default=3, show_default=True, metavar="N", help="The longest chain, from 2 to 4."
)
@click.option("--limit", type=click.IntRange(min=1), default=10, show_default=True, metavar="N")
@filter_options
@qualifier_option
@index_option
@format_option
def chains(symptom: tuple[str, ...], index: "Index", style: str, **query: Any) -> None:
    """Show chains of causes that end in a symptom, with a sentence for each link."""
    found = index.chains(" ".join(symptom), **query)
    if style != "table":
        print_records(found, style)
        return
    click.echo(
        "Each link is from papers of its own: no paper need state a whole chain."
        if found
        else "No chain is in the index."
    )
    for rank, chain in enumerate(found, start=1):
        names = " -> ".join([*(link.cause for link in chain.links), chain.links[-1].effect])
        click.echo(f"\n{rank:>3}. {click.style(printable(names), bold=True)}")
        for link in chain.links:
            click.echo(printable(f"     {link.cause} -> {link.effect}  ({counted(link.documents, 'paper')})"))
            click.echo("\n".join(quotation(link.evidence)))
