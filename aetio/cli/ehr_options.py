"""Options that several `aetio ehr` commands take."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from aetio.cli.model_options import call_options
from aetio.cli.options import PATH, index_option, stacked, take_record
from aetio.ehr import methods
from aetio.ehr.models import AgentModels
from aetio.saving import check_target

if TYPE_CHECKING:
    from aetio.ehr.tasks import Task


def _load_task(context: click.Context, option: click.Parameter, name: str) -> "Task":
    from aetio.ehr.tasks import load_task

    PATH.convert(name, option, context)
    return load_task(name)


def writable(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path:
        check_target(path)
    return path


path_argument = click.argument("path", type=PATH)
task_option = click.option(
    "--task",
    required=True,
    callback=_load_task,
    metavar="TASK",
    help="heart-failure, lipid-disorders, cardiovascular-after-diabetes, or a task file.",
)
report_option = click.option(
    "--report", type=PATH, metavar="FILE", callback=writable, help="Write a web page with every patient."
)
training_options = stacked(
    [
        click.option("--critic-model", "critic", metavar="MODEL", help="[default: the predictor's]"),
        click.option(
            "--batches",
            type=click.IntRange(min=1),
            default=methods.USUAL_BATCHES,
            metavar="N",
            help=f"Of four mistakes, for the critic. [default: {methods.USUAL_BATCHES}]",
        ),
        click.option(
            "--validation",
            type=click.IntRange(min=0),
            default=methods.USUAL_VALIDATION_CASES,
            metavar="N",
            help=f"Cases that a model is checked on; 0 is all. [default: {methods.USUAL_VALIDATION_CASES}]",
        ),
        click.option("--generate", is_flag=True, help="The model also proposes causes of the target."),
        index_option,
    ]
)


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `models`."""

    @click.option(
        "--model", "name", metavar="MODEL", help="openai:NAME, hf:REPO, or a name from the config file."
    )
    @click.option(
        "--send-to", multiple=True, metavar="HOST", help="Let narratives go to a model on this host."
    )
    @call_options(methods.USUAL_MOST_CALLS)
    @wraps(command)
    def with_models(**arguments: Any) -> None:
        models = take_record(AgentModels, arguments)
        command(models=models, **arguments)

    return with_models
