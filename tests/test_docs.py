import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import aetio
from aetio.bootstrap_ui.app import create_app
from aetio.bootstrap_ui.guards import Access
from aetio.ehr.tasks import load_task
from scripts.benchmark import interfaces
from scripts.command_reference import REFERENCE, contexts, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
COMMANDS = {context.command_path: context.command for context in contexts()}
END = "--- the command has ended with"


def blocks(page, languages):
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/tutorials/*.md")), ids=lambda page: page.stem)
def test_a_tutorial_runs_and_prints_what_it_shows(page, tmp_path):
    steps = []
    for language, text in blocks(page, "console|python"):
        shown = [part.splitlines() for part in re.split(r"(?m)^\$ ", text)[1:]]
        steps += shown if language == "console" else [[f"python -c {shlex.quote(text)}"]]
    script = "".join(f'{command}\necho "{END} $?"\n' for command, *_ in steps)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output(
        ["sh", "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        stderr=subprocess.STDOUT,
        text=True,
    )
    for (command, *lines), (output, status) in zip(
        steps, re.findall(rf"(?s)(.*?){END} (\d+)", printed), strict=True
    ):
        expected = ".*".join(re.escape(" ".join(line.split())) for line in lines)
        assert (status, bool(re.search(expected, " ".join(output.split())))) == ("0", True), command + output
    assert "Traceback" not in printed


def test_the_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), "run python -m scripts.command_reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere_and_commands_have_their_options(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall("(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
        ]
    for line in re.findall(r"(?m)^aetio [^#\n]*", "".join(text for _, text in blocks(page, "sh"))):
        name = max((name for name in COMMANDS if f"{line} ".startswith(f"{name} ")), key=len)
        command = COMMANDS[f"{name} case" if name == "aetio differential" else name]
        known = {option for one in command.params for option in (*one.opts, *one.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", line)) <= known, line


def test_the_manuals_task_file_is_valid(tmp_path):
    (tmp_path / "task.toml").write_text(blocks(ROOT / "docs/ehr.md", "toml")[0][1])
    assert load_task(tmp_path / "task.toml").outcome == "stroke within 730 days of this visit"


def test_the_benchmark_times_every_interface():
    leaves = {name for name, command in COMMANDS.items() if not hasattr(command, "commands")}
    timed = {
        name for name in leaves for line in interfaces.COMMANDS if f"aetio {line} ".startswith(f"{name} ")
    }
    assert leaves - timed == {"aetio serve"}

    routes = create_app(aetio.Index(), Access.choose("127.0.0.1", (), None)).url_map
    asked = {
        routes.bind("").match(path.partition("?")[0], method)[0] for method, path, *_ in interfaces.REQUESTS
    }
    assert {rule.endpoint for rule in routes.iter_rules()} - asked <= {"static", "sign_in"}

    source = Path(interfaces.__file__).with_name("functions.py").read_text(encoding="utf-8")
    methods = [
        f"{kind.__name__}.{name}"
        for kind in (aetio.Index, aetio.Patients)
        for name in dir(kind)
        if callable(getattr(kind, name)) and not name.startswith("_")
    ]
    assert [
        name for name in [*methods, *filter(str.islower, aetio.__all__)] if f'"{name}":' not in source
    ] == []
