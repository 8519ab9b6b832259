"""The search page, and the pages of one document and one parse."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from aetio.bootstrap_ui.arguments import listed, number, search_arguments, the_index
from aetio.errors import AetioError
from aetio.patterns.query.reading import KINDS
from aetio.patterns.query.results import describe_limit

pages = Blueprint("search", __name__)
_SHOWN = 20


@pages.get("/search")
def search() -> ResponseReturnValue:
    results = error = None
    offset = number("offset", 0)
    try:
        results = (
            the_index().search(limit=_SHOWN, offset=offset, **search_arguments()) if listed("q") else None
        )
    except AetioError as problem:
        error = str(problem)
    warning = results and results.limit and describe_limit(results.limit)
    page = render_template(
        "search.html", results=results, error=error, warning=warning, offset=offset, size=_SHOWN, kinds=KINDS
    )
    return page, 400 if error else 200


@pages.get("/document")
def document() -> str:
    paper = the_index().document(request.args["id"])
    return render_template("document.html", paper=paper, quoted=number("place", -1))


@pages.get("/parse")
def parse() -> str:
    id, place = request.args["id"], number("place", 0)
    return render_template("parse.html", id=id, place=place, parse=the_index().parse(id, place))
