"""Where tasks run: in this process, in a pool of others, or on a cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from aetio.collector import relax_collector
from aetio.errors import AetioError

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")
#: A number of processes, or the address of a Dask scheduler.
Jobs = int | str
#: Tasks in flight for each worker, so that none waits while an earlier task is slow.
QUEUE_DEPTH = 3
# A worker that exits while it sends a result would leave the pool waiting for the rest.
_between_tasks = threading.Lock()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(jobs: Jobs, tasks: int, folder: Path | None = None) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many tasks it runs at once. No more processes start than `tasks`."""
    if isinstance(jobs, str):
        from aetio.index.cluster import join_cluster

        with join_cluster(jobs, folder) as cluster:
            yield cluster
        return
    size = max(min(jobs, tasks), 1)
    if size == 1:
        yield _InThisProcess(), 1
        return
    heard, stop = multiprocessing.Pipe(duplex=False)
    pool = _Pool(size, multiprocessing.get_context("spawn"), _prepare_worker, (heard,))
    try:
        yield pool, size
    except BrokenProcessPool as error:
        raise AetioError(
            "A worker process died, perhaps for lack of memory. An index stays as it was after the last "
            "whole file. Try again with fewer jobs. In a Python script, make the call under "
            '`if __name__ == "__main__":`.'
        ) from error
    except BaseException:
        # After Ctrl-C or a closed pipe, nobody wants to wait for the running tasks.
        stop.close()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        heard.close()
        stop.close()


def looking_ahead(items: Iterable[Item], jobs: Jobs) -> tuple[Iterator[Item], int]:
    """The same items, and how many there are, up to one for each process."""
    waiting = iter(items)
    first = list(islice(waiting, 1 if isinstance(jobs, str) else jobs))
    return chain(first, waiting), len(first)


def map_in_order(
    task: Callable[[Item], T], items: Iterable[Item], jobs: Jobs, folder: Path | None = None
) -> Iterator[T]:
    """Unlike `Executor.map`, it reads only a few items ahead."""
    waiting, count = looking_ahead(items, jobs)
    with start_workers(jobs, count, folder) as (workers, at_once):
        queue: deque[Future[T]] = deque()
        for item in waiting:
            if queue and (len(queue) >= QUEUE_DEPTH * at_once or queue[0].done()):
                yield queue.popleft().result()
            queue.append(workers.submit(task, item))
        while queue:
            yield queue.popleft().result()


class _InThisProcess(Executor):
    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(_stoppable, partial(task, *args, **kwargs))


def _stoppable(task: Callable[[], T]) -> T:
    _between_tasks.release()
    try:
        return task()
    finally:
        _between_tasks.acquire()


def _prepare_worker(stop: "Connection[Any, Any]") -> None:
    _between_tasks.acquire()
    threading.Thread(target=_exit_in_a_task, args=(stop,), daemon=True).start()
    relax_collector()
    # Ctrl-C reaches every process of the group, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_in_a_task(stop: "Connection[Any, Any]") -> None:
    wait([stop])
    with _between_tasks:
        os._exit(1)


def _exit_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after their parent is killed."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)
