"""The commands: parse arguments, call one function, print."""

import errno
import io
import signal
import sys
from typing import Any

import click

from aetio.cli.bootstrap import bootstrap
from aetio.cli.causes import causes, effects
from aetio.cli.chains import chains
from aetio.cli.curate import curate
from aetio.cli.differential import differential
from aetio.cli.ehr import ehr
from aetio.cli.evaluate import evaluate
from aetio.cli.extract import extract
from aetio.cli.index import index
from aetio.cli.models import models
from aetio.cli.normalize import normalize
from aetio.cli.output import printable, printable_lines
from aetio.cli.parse import parse
from aetio.cli.samples import samples
from aetio.cli.search import search
from aetio.cli.serve import serve
from aetio.cli.verify import verify
from aetio.collector import relax_collector
from aetio.errors import AetioError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AetioError as error:
            raise click.ClickException(printable_lines(str(error))) from error
        except RuntimeError as error:
            # DuckDB's answer to Ctrl-C.
            if str(error) != "Query interrupted":
                raise
            raise click.Abort from None
        except OSError as error:
            # Click ends quietly when a reader such as `head` closes the pipe.
            if error.errno == errno.EPIPE:
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{place}{error.strerror or error}.")) from error


@click.group(
    cls=_Commands,
    commands=[
        bootstrap,
        causes,
        chains,
        curate,
        differential,
        effects,
        ehr,
        evaluate,
        extract,
        index,
        models,
        normalize,
        parse,
        samples,
        search,
        serve,
        verify,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="aetio")
def main() -> None:
    """What can cause this symptom? Answers from PubMed, with a cited sentence behind each."""
    relax_collector()
    # Like Ctrl-C, these must leave no temporary file. Under nohup, a hang-up stays ignored.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
