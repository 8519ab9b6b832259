"""What a person's marks on a random sample say about all of a pattern's matches."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Precision:
    """`low` and `high` bound Wilson's 95% interval."""

    right: int
    marked: int
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.right} of {self.marked} right: precision {self.low:.0%} to {self.high:.0%}"


def estimate_precision(right: int, marked: int) -> Precision:
    middle, weight = right + _Z**2 / 2, marked + _Z**2
    reach = _Z * sqrt(right * (marked - right) / marked + _Z**2 / 4)
    return Precision(right, marked, max((middle - reach) / weight, 0), min((middle + reach) / weight, 1))
