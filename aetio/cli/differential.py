"""aetio differential, with fit and evaluate."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.differential_text import differential_lines, evaluation_lines
from aetio.cli.model_options import call_options, model_option, note_usage
from aetio.cli.options import PATH, SKIPPED_RECORDS, filter_options, format_option, index_option
from aetio.cli.output import note, output_file, print_record, print_records, printable
from aetio.saving import whole_file
from aetio.verifier.models import Models

if TYPE_CHECKING:
    from aetio.api.index import Index


class _CaseByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, args if not args or args[0] in (*self.commands, "-h", "--help") else ["case", *args]
        )


@click.group(cls=_CaseByDefault)
def differential() -> None:
    """One differential diagnosis from several models or people, with the literature's sentences.

    \b
      aetio differential case.txt --model A --model B
      aetio differential "Fever, jaundice and right upper quadrant pain."
      aetio differential --answers answers.jsonl

    The word `case` may be left out. `aetio differential case --help` has the options.
    """


def _weights_option(name: str, purpose: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        name, type=PATH, metavar="FILE", help=f"{purpose} [default: weights.json beside the config file]"
    )


@differential.command("case")
@click.argument("case", nargs=-1)
@model_option
@click.option(
    "--answers", type=PATH, metavar="FILE", help="Answers already collected, as JSON Lines: a case a line."
)
@click.option("--method", type=click.Choice(["concepts", "paper"]), default="concepts", show_default=True)
@_weights_option("--weights", "From `differential fit`.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="Diagnoses; 0 is all. [default: 10, or 5 for paper]",
)
@click.option(
    "--literature/--no-literature",
    default=None,
    help="Cite the index. [default: for one case, not for --answers]",
)
@click.option(
    "--generate", is_flag=True, help="The models also propose causes of each symptom, at more calls."
)
@call_options()
@filter_options
@index_option
@format_option
def diagnose(
    case: tuple[str, ...],
    names: tuple[str, ...],
    answers: Path | None,
    literature: bool | None,
    generate: bool,
    max_calls: int,
    fresh: bool,
    timeout: float | None,
    index: "Index",
    style: str,
    **options: Any,
) -> None:
    """Rank the diagnoses of a case: its text, a file, or - for standard input."""
    from aetio.differential.weights import saved_weights

    if bool(case) == bool(answers) or (answers and names) or (generate and not names):
        raise click.UsageError("Give a case, with any --model, or else --answers. --generate needs a model.")
    if options["method"] != "paper" and not options["weights"] and saved_weights().exists():
        options["weights"] = saved_weights()
        note(f"Using the weights in {saved_weights()}.")
    if answers:
        found = index.differentials(answers, literature=bool(literature), **options)
        if style != "table":
            print_records(found, style)
        for one in found:
            click.echo(
                "\n".join(
                    [
                        click.style(printable(f"Case {one.case_id}"), underline=True),
                        *differential_lines(one),
                        "",
                    ]
                )
            )
        return
    models = Models(names, runs=1, max_calls=max_calls, fresh=fresh, timeout=timeout)
    one = index.differential(
        _text(" ".join(case)), models, literature=literature is not False, generate=generate, **options
    )
    if style == "table":
        click.echo("\n".join(differential_lines(one)))
    else:
        print_record(one)
    if literature is not False and not index.info().documents:
        note("The index is empty, so no sentences are cited.")
    note_usage(one.usage)
    if silent := [source for source in one.sources if source.problem]:
        note(f"No vote from: {', '.join(source.name for source in silent)}.")
        sys.exit(SKIPPED_RECORDS)


@differential.command()
@click.argument("answers", type=PATH)
@_weights_option("--output", "Where the weights go.")
@format_option
def fit(answers: Path, output: Path | None, style: str) -> None:
    """Learn how much each source's vote should count, from cases with their truth."""
    from aetio.api.differentials import fit_weights
    from aetio.differential.weights import format_weights, saved_weights

    weights, path = fit_weights(answers), output or saved_weights()
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as target:
        target.write_text(format_weights(weights), encoding="utf-8")
    if style != "table":
        print_record(weights)
    for source in sorted(weights, key=weights.__getitem__, reverse=True) if style == "table" else ():
        click.echo(f"{weights[source]:.3f}  {printable(source)}")
    note(f"Saved in {path}. " + ("Use them with --weights." if output else "Later differentials use them."))


@differential.command()
@click.argument("answers", type=PATH)
@click.option(
    "--largest",
    type=click.IntRange(min=1),
    default=4,
    show_default=True,
    metavar="N",
    help="Sources in a group.",
)
@click.option(
    "--output", type=PATH, metavar="FILE", help="Also write every group as .csv, or with plots as .html."
)
@format_option
def evaluate(answers: Path, largest: int, output: Path | None, style: str) -> None:
    """Top-1, top-3 and top-5 accuracy of every group of sources, by each method."""
    from aetio.api.differentials import evaluate_answers
    from aetio.differential.report import as_csv, as_html

    if output and output.suffix.lower() not in (".csv", ".html"):
        raise click.UsageError("--output must end in .csv or .html.")
    evaluation = evaluate_answers(answers, largest)
    if output:
        with output_file(output) as target:
            content = (
                as_csv(evaluation) if output.suffix.lower() == ".csv" else as_html(evaluation, answers.name)
            )
            target.write_bytes(content.encode(errors="replace"))
    if style == "table":
        click.echo("\n".join(evaluation_lines(evaluation)))
    else:
        print_record(evaluation)


def _text(case: str) -> str:
    """A mistyped file's name must not be sent to a model as the case."""
    from aetio.corpus import read_text

    is_path = (
        case == "-" or re.fullmatch(r"\S*\.\w{2,4}|(?:[.~]*[/\\])\S*", case) or os.path.isfile(case)  # noqa: PTH113 - unlike Path's, it takes text of any length
    )
    return read_text(Path(case)) if is_path else case
