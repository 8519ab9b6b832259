"""A time limit for a query. Threads cannot be stopped from outside, so long loops ask."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from aetio.errors import LimitError

#: When the time is up, and how long it was.
_deadline = ContextVar("deadline", default=(math.inf, math.inf))


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """It cannot lengthen one that is already running."""
    token = _deadline.set(min(_deadline.get(), (time.monotonic() + seconds, seconds)))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_deadline() -> None:
    end, seconds = _deadline.get()
    if time.monotonic() > end:
        raise LimitError("deadline", f"The query reached its deadline of {seconds:g} seconds.")
