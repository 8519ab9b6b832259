"""aetio samples."""

import filecmp
import shutil
from pathlib import Path

import click

from aetio.cli.options import PATH
from aetio.cli.output import note
from aetio.errors import AetioError
from aetio.samples import SAMPLES


@click.command()
@click.argument("folder", type=PATH, default=".")
def samples(folder: Path) -> None:
    """Copy invented abstracts, answers and patients into a folder, for the tutorials."""
    for sample in SAMPLES:
        if (target := folder / sample.name).exists() and not filecmp.cmp(sample, target, shallow=False):
            raise AetioError(f"{target} is there already, and is not the sample. Give another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for sample in SAMPLES:
        shutil.copyfile(sample, folder / sample.name)
    note(f"Wrote {', '.join(sample.name for sample in SAMPLES)}. All of it is invented.")
