"""Keep Python's cycle collector out of loops that make many small tuples and no cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def relax_collector() -> None:
    """For a process of our own. Its caches are large and hold no cycles, so walking them is wasted."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def collector_paused() -> Iterator[None]:
    # Only a thread that turns it off turns it on, so that no order of threads leaves it off.
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
