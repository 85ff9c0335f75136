import os
from contextlib import closing
from functools import partial
from itertools import count, islice
from multiprocessing import active_children
from threading import Event

import pytest

from exabot_solver import pool, process
from tests.support.work import PATIENCE, obey, wait_until

HERE = os.getpid()


def at_once(item, on_progress):
    return item, HERE


@pytest.fixture
def work_on(tmp_path):
    """A pool of two, in which this process is held up until a worker has taken an item."""
    mark = tmp_path / "taken"

    def held_up(item, on_progress):
        wait_until(mark.exists)
        return item, HERE

    def start(items, here=held_up, on_progress=lambda _: None):
        work = partial(obey, mark)
        return pool.in_order(items, here=here, in_worker=work, jobs=2, on_progress=on_progress)

    yield start
    assert not active_children()


def test_the_work_is_shared_and_the_results_keep_their_order(work_on):
    items, processes = zip(*work_on(range(600)), strict=True)
    assert items == tuple(range(600))
    assert processes[0] == HERE != processes[1]


def test_quick_work_starts_no_process(work_on, monkeypatch):
    started = []
    monkeypatch.setattr(pool, "SECONDS_ALONE", PATIENCE)
    monkeypatch.setattr(pool, "Worker", started.append)
    assert list(work_on(range(5), at_once)) == [(item, HERE) for item in range(5)]
    assert not started


def test_only_so_much_of_an_endless_stream_is_read(work_on):
    items = count()
    with closing(work_on(items)) as results:
        assert len(list(islice(results, 10))) == 10
    assert next(items) <= 10 + pool.READ_AHEAD + 1


def test_a_result_does_not_wait_for_the_next_item(work_on):
    answered = Event()

    def items():
        yield "question"
        yield answered.wait(PATIENCE)

    results = work_on(items(), at_once)
    assert next(results)[0] == "question"
    answered.set()
    assert [item for item, _ in results] == [True]


@pytest.mark.parametrize("fault", ["raise", "die"])
def test_what_a_worker_fails_at_is_done_here(work_on, fault):
    first, second, third = work_on(["first", fault, "third"])
    assert (first, second, third[0]) == (("first", HERE), (fault, HERE), "third")


def test_a_machine_that_can_start_no_worker_still_gets_its_results(work_on, monkeypatch):
    tried = Event()

    def refuse(closing):
        tried.set()
        raise OSError

    monkeypatch.setattr(pool, "Worker", refuse)
    assert list(work_on(range(3), lambda item, _: tried.wait(PATIENCE))) == [True] * 3


def test_a_fault_in_the_items_comes_after_the_results_before_it(work_on):
    results = work_on((1 / number for number in (1, 0)), at_once)
    assert next(results)[0] == 1
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_ctrl_c_reaches_the_work_that_is_due_and_its_answer_comes_first(work_on, monkeypatch):
    def press(progress):
        assert progress.activity == "going on"
        raise KeyboardInterrupt

    monkeypatch.setattr(pool, "SECONDS_TO_STOP", PATIENCE)
    results = work_on(["first", "go on", "go on"], on_progress=press)
    assert [item for item, _ in islice(results, 2)] == ["first", "stopped"]
    with pytest.raises(KeyboardInterrupt):
        next(results)


def test_a_busy_worker_ends_by_itself_when_its_parent_is_gone(tmp_path):
    with closing(process.Worker(Event())) as worker:
        worker.load(partial(obey, tmp_path / "taken"))
        worker._pipe.send("go on")
        worker._pipe.close()
        wait_until(lambda: not active_children())
        assert worker._process.exitcode == 0
