"""An evaluation as one web page that needs no other file, or as CSV."""

from pathlib import Path

from aetio.differential.evaluation import Accuracy, Evaluation
from aetio.etiologies.exports import csv_text
from aetio.reports import render


def as_html(evaluation: Evaluation, title: str) -> str:
    return render(Path(__file__).with_name("data") / "report.html", evaluation=evaluation, title=title)


def as_csv(evaluation: Evaluation) -> str:
    figures = [f"{top}{bound}" for top in ("top1", "top3", "top5") for bound in ("", "_low", "_high")]
    header = ["method", "size", "sources", *figures, "best_member", "ceiling"]
    return csv_text(header, map(_cells, evaluation.means + evaluation.groups))


def _cells(row: Accuracy) -> list[object]:
    shares = (figure for top in (row.top1, row.top3, row.top5) for figure in (top.value, top.low, top.high))
    return [row.method, row.size, " + ".join(row.sources) or "(mean)", *shares, row.best_member, row.ceiling]
