"""Where tasks run: in this process, or in a pool of others."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import wait
from typing import ParamSpec, TypeVar

from aetio.errors import AetioError

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")
#: Tasks in flight for each worker, so that none waits while an earlier task is slow.
QUEUE_DEPTH = 3


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(jobs: int) -> Iterator[Executor]:
    if jobs == 1:
        yield _InThisProcess()
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise AetioError(
            "A worker process died, perhaps for lack of memory. An index stays as it was after the last "
            "whole file. Try again with fewer jobs. In a Python script, make the call under "
            '`if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_order(task: Callable[[Item], T], items: Iterable[Item], jobs: int) -> Iterator[T]:
    """Unlike `Executor.map`, it reads only a few items ahead."""
    waiting = iter(items)
    first = list(islice(waiting, jobs))
    with start_workers(max(len(first), 1)) as workers:
        queue = deque(workers.submit(task, item) for item in first)
        for item in waiting:
            if len(queue) >= QUEUE_DEPTH * jobs or queue[0].done():
                yield queue.popleft().result()
            queue.append(workers.submit(task, item))
        while queue:
            yield queue.popleft().result()


class _InThisProcess(Executor):
    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task(*args, **kwargs))
        return future


def _prepare_worker() -> None:
    # Ctrl-C reaches every process of the group, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after their parent is killed."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)
