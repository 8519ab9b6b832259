"""The bootstrapping pages."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from aetio.bootstrap_ui.arguments import number, the_index
from aetio.bootstrap_ui.uploads import as_uploaded, save_upload
from aetio.errors import AetioError
from aetio.patterns.bootstrap.records import Seed, Slots
from aetio.patterns.bootstrap.seed_files import read_seed_file, read_seeds
from aetio.patterns.bootstrap.session import Bootstrap

pages = Blueprint("sets", __name__, url_prefix="/sets")
_SUGGESTIONS, _SAMPLE = 8, 10


@pages.get("")
def sets() -> str:
    index = the_index()
    return render_template(
        "sets.html", sets={name: index.bootstrap(name).state() for name in index.pattern_sets()}
    )


@pages.post("")
def start() -> ResponseReturnValue:
    form = request.form
    work = the_index().bootstrap(form["name"])
    types = (form.get(f"{side}_type", "anything") for side in ("effect", "cause"))
    names = (" ".join(form.get(f"{side}_name", "").split())[:30] or side for side in ("effect", "cause"))
    slots = Slots(*types, *names)
    work.start(_given_seeds(slots), slots=slots)
    return _go_to(url_for(".workbench", name=work.name))


@pages.get("/<name>")
def workbench(name: str) -> str:
    work = the_index().bootstrap(name)
    state, shown = work.state(), number("shown", _SUGGESTIONS, 100) or _SUGGESTIONS
    try:
        suggestions = work.suggestions(shown)
        samples = {one.pattern: work.sample(one.pattern, 3) for one in suggestions}
        found = {
            "suggestions": suggestions,
            "samples": samples,
            "progress": work.progress(suggestions),
            "sentences": work.seed_sentences(),
        }
    except AetioError as error:
        # The page must still offer the undo that mends it.
        return render_template("workbench.html", name=work.name, state=state, error=str(error))
    return render_template("workbench.html", name=work.name, state=state, error=None, shown=shown, **found)


@pages.get("/<name>/pattern")
def pattern(name: str) -> str:
    work = the_index().bootstrap(name)
    text, size = request.args.get("pattern", ""), number("size", _SAMPLE, 200)
    original = request.args.get("original", text)
    page = {"name": work.name, "state": work.state(), "text": text, "original": original, "size": size}
    try:
        preview = work.preview(text) if text.strip() else None
    except AetioError as error:
        return render_template("pattern.html", **page, preview=None, error=str(error))
    sample = work.sample(preview.pattern, size) if preview else []
    return render_template("pattern.html", **page, preview=preview, sample=sample, error=None)


@pages.get("/<name>/round")
def next_round(name: str) -> str:
    work = the_index().bootstrap(name)
    return render_template("round.html", name=work.name, state=work.state(), proposals=work.proposals())


@pages.post("/<name>/vet")
def vet(name: str) -> ResponseReturnValue:
    the_index().bootstrap(name).vet(
        Seed.of(request.args["effect"], request.args["cause"]), request.args["verdict"]
    )
    return "", 204


@pages.post("/<name>/round")
def start_round(name: str) -> ResponseReturnValue:
    work, form = the_index().bootstrap(name), request.form
    seeds: dict[str, list[Seed]] = {}
    for row, pair in enumerate(zip(form.getlist("effect"), form.getlist("cause"), strict=False)):
        seeds.setdefault(form.get(f"verdict-{row}", "right"), []).append(Seed(*pair))
    work.next_round(seeds, after=number("round", 0))
    return _go_to(url_for(".workbench", name=name))


@pages.get("/<name>/export")
def export(name: str) -> Response:
    work = the_index().bootstrap(name)
    content = io.BytesIO(work.export().encode())
    return send_file(
        content, "text/plain", as_attachment=True, download_name=f"{work.name.replace(' ', '-')}.patterns"
    )


@pages.post("/<name>/delete")
def delete(name: str) -> ResponseReturnValue:
    the_index().bootstrap(name).delete()
    return _go_to(url_for(".sets"))


@pages.post("/<name>")
def change(name: str) -> ResponseReturnValue:
    _change(the_index().bootstrap(name))
    return redirect(url_for(".workbench", name=name, shown=number("shown", 0) or None), 303)


@pages.post("/<name>/pattern")
def change_pattern(name: str) -> ResponseReturnValue:
    _change(the_index().bootstrap(name))
    if request.form["action"] in ("mark", "undo"):
        kept = {key: request.args.get(key) for key in ("pattern", "original", "size")}
        return redirect(url_for(".pattern", name=name, **kept), 303)  # type: ignore[arg-type]
    return _go_to(url_for(".workbench", name=name))


@pages.app_template_filter()
def slug(value: object) -> str:
    """For an element's id, by which focus is kept when the page is redrawn."""
    return f"{crc32(repr(value).encode()):x}"


def _change(work: Bootstrap) -> None:
    form, action = request.form, request.form["action"]
    if action == "undo":
        work.undo(number("step", 0))
    elif action == "mark":
        place = form["document"], number("effect_at", 0), number("cause_at", 0)
        work.mark(form["pattern"], place, form["pair"], form["verdict"] == "right")
    elif action == "seeds":
        work.change_seeds(_given_seeds(work.state().slots), form["verdict"])
    else:
        work.decide(form["pattern"], action, form.get("instead_of"))


def _given_seeds(slots: Slots) -> list[Seed]:
    pair, lines = [request.form.get(side, "") for side in ("effect", "cause")], request.form.get("lines", "")
    seeds = [Seed.of(*pair)] if "".join(pair).strip() else []
    seeds += read_seeds(lines, "The typed pairs", slots) if lines.strip() else []
    if (file := request.files.get("file")) and file.filename:
        with TemporaryDirectory() as folder:
            path = save_upload(file, Path(folder))
            try:
                seeds += read_seed_file(path, slots)
            except AetioError as error:
                raise AetioError(as_uploaded(str(error), {path: file.filename})) from None
    if not seeds:
        raise AetioError("Give at least one pair, such as sciatica and herniation.")
    return seeds


def _go_to(url: str) -> ResponseReturnValue:
    """Another page, which htmx must not swap into this one."""
    return ("", 204, {"HX-Redirect": url}) if "HX-Request" in request.headers else redirect(url, 303)
