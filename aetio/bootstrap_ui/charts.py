"""The geometry of two small charts. Templates turn it into SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MOST_BARS = 16


class Bar(NamedTuple):
    """`share` is of the tallest."""

    label: str
    total: int
    share: float


def year_chart(years: Mapping[int, int], all_years: Mapping[int, int]) -> list[Bar]:
    """Every chart of a page spans `all_years`, so that they can be compared."""
    first, last = min(all_years), max(all_years)
    step = -(-(last - first + 1) // _MOST_BARS)
    # From the end, so that the latest bar is not short merely for having fewer years.
    ends = range(last, first - 1, -step)[::-1]
    counts = [0] * len(ends)
    for year, count in years.items():
        if first <= year <= last:
            counts[-1 - (last - year) // step] += count
    return _bars([str(end) if step == 1 else f"{end - step + 1}–{end}" for end in ends], counts)


def round_chart(pairs: Sequence[int]) -> list[Bar]:
    return _bars([f"Round {round}" for round in range(1, len(pairs) + 1)], pairs)


def _bars(labels: Sequence[str], counts: Sequence[int]) -> list[Bar]:
    tallest = max(*counts, 1)
    return [Bar(label, count, round(count / tallest, 3)) for label, count in zip(labels, counts, strict=True)]
