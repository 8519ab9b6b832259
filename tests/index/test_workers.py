import time

from aetio.index.workers import map_in_order, start_workers


def test_results_come_in_order():
    assert list(map_in_order(abs, range(-20, 0), 2)) == list(range(20, 0, -1))


def test_an_interruption_stops_the_running_tasks():
    try:
        with start_workers(2, 2) as (workers, _):
            tasks = [workers.submit(time.sleep, 300) for _ in range(2)]
            while not all(task.running() for task in tasks):
                time.sleep(0.01)
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        pass
    assert [task.exception() is not None for task in tasks] == [True, True]
