"""aetio normalize."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aetio.cli.options import PATH, format_option
from aetio.cli.output import print_records, printable

if TYPE_CHECKING:
    from aetio.normalizer.link import Link

_ROW = "{:<40} {:<16} {}\n"


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--vocabulary", type=PATH, help="Link to this MEDIC, OBO, CSV or TSV file, not the bundled one."
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="SCORE",
    help="The least score at which a near match is linked; 1 links exact names only.",
)
@click.option("--rerank", is_flag=True, help="Order candidates by meaning too. Downloads a model once.")
@format_option
def normalize(file: Path, vocabulary: Path | None, threshold: float | None, rerank: bool, style: str) -> None:
    """Link each name in FILE, one a line, to its concept."""
    from aetio.normalizer.formats import read_vocabulary
    from aetio.normalizer.linker import THRESHOLD, Linker
    from aetio.normalizer.name_list import read_name_list
    from aetio.normalizer.reranker import DenseReranker

    names = read_name_list(file)
    linker = Linker(
        read_vocabulary(vocabulary) if vocabulary else None,
        THRESHOLD if threshold is None else threshold,
        DenseReranker() if rerank else None,
    )
    links = map(linker.link, names)
    if style != "table":
        print_records(links, style)
        return
    sys.stdout.write(_ROW.format("text", "concept", "name"))
    for link in links:
        sys.stdout.write(_row(link))
        sys.stdout.writelines(_row(part, indent="  ") for part in link.parts)
    sys.stdout.flush()


def _row(link: "Link", indent: str = "") -> str:
    if link.concept:
        remark = link.name
    elif link.parts:
        remark = "(several things)"
    elif link.candidates:
        remark = f"(not linked; nearest: {link.candidates[0].name}, {link.candidates[0].score:.2f})"
    else:
        remark = "(not linked)"
    return _ROW.format(*map(printable, (indent + link.text, link.concept or "-", remark)))
