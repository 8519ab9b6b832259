"""A time limit for a query. Threads cannot be stopped from outside, so long loops ask."""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from aetio.errors import LimitError

_NONE = math.inf, math.inf
#: When the time is up, and how long it was.
_deadline = ContextVar("deadline", default=_NONE)


def deadline(seconds: float) -> AbstractContextManager[None]:
    """It cannot lengthen one that is already running."""
    return _until(min(_deadline.get(), (time.monotonic() + seconds, seconds)))


def no_deadline() -> AbstractContextManager[None]:
    """For upkeep that a query sets off, and that must finish however long it takes."""
    return _until(_NONE)


@contextmanager
def _until(end: tuple[float, float]) -> Iterator[None]:
    token = _deadline.set(end)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_deadline() -> None:
    end, seconds = _deadline.get()
    if time.monotonic() > end:
        raise LimitError("deadline", f"The query reached its deadline of {seconds:g} seconds.")
