import multiprocessing
import random
import subprocess
import sys
from contextlib import closing
from itertools import count, islice
from threading import Event
from types import SimpleNamespace

import pytest

from exabot_solver import Pancakes, solve, workers
from exabot_solver.workers import Problem, solve_all
from tests.support.sliding import KORFS_FIRST
from tests.support.solitaires import deal

PATIENCE = 120
QUICK = Problem(Pancakes([3, 1, 2]))
ENDLESS = Problem(Pancakes(random.Random(0).sample(range(300), 300)), timeout=10 * PATIENCE)
DEALS = [Problem(deal(seed), label=seed) for seed in range(12)]


def ignore(progress):
    pass


@pytest.fixture
def solved_here(monkeypatch):
    """The boards that this process solves. It is held up at the first until workers have more."""
    boards, submitted, submit = [], Event(), workers._Workers.submit

    def held_up(board, on_progress, **options):
        boards.append(board)
        while not submitted.wait(0.01):
            on_progress(workers.Progress("waiting", 0))
        return solve(board, on_progress=on_progress, **options)

    monkeypatch.setattr(workers, "SECONDS_ALONE", 0)
    monkeypatch.setattr(workers, "solve", held_up)
    monkeypatch.setattr(
        workers._Workers, "submit", lambda *given: submitted.set() or submit(*given)
    )
    yield boards
    assert not multiprocessing.active_children()


def assert_all_deals(answers):
    expected = [(problem, solve(problem.board).moves) for problem in DEALS]
    assert [(problem, answer.moves) for problem, answer in answers] == expected


def test_the_work_is_shared_and_the_answers_keep_their_order(solved_here):
    assert_all_deals(solve_all(DEALS, 2, ignore))
    assert solved_here == [DEALS[0].board]


def test_quick_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_ALONE", PATIENCE)
    monkeypatch.setattr(workers, "_Workers", lambda *_: pytest.fail("a process was started"))
    assert_all_deals(solve_all(DEALS, 2, ignore))


def test_any_number_of_tiny_boards_start_no_process(monkeypatch):
    ticks = count(step=workers.SECONDS_TO_HAND_OVER / 10)
    monkeypatch.setattr(workers.time, "thread_time", lambda: next(ticks))
    monkeypatch.setattr(workers, "_Workers", lambda *_: pytest.fail("a process was started"))
    assert len(list(solve_all([QUICK] * 1000, 2, ignore))) == 1000
    assert next(ticks) > 2 * workers.SECONDS_ALONE


def test_only_so_much_of_an_endless_stream_is_read():
    numbers = count()
    with closing(solve_all((QUICK for _ in numbers), 2, ignore)) as answers:
        assert len(list(islice(answers, 10))) == 10
    assert next(numbers) <= 10 + workers.READ_AHEAD + 2


def test_an_answer_does_not_wait_for_the_next_problem():
    answered = Event()

    def problems():
        yield QUICK
        yield QUICK._replace(label=answered.wait(PATIENCE))

    answers = solve_all(problems(), 2, ignore)
    assert next(answers)[0] == QUICK
    answered.set()
    assert [problem.label for problem, _ in answers] == [True]


def test_a_board_that_needs_more_than_a_workers_memory_is_solved_here(solved_here, monkeypatch):
    monkeypatch.setattr(workers, "WORKERS_MEMORY", 1000)
    assert_all_deals(solve_all(DEALS, 2, ignore))
    assert solved_here == [problem.board for problem in DEALS]


def test_a_killed_worker_loses_no_answer(solved_here):
    def kill_a_worker(progress):
        if progress.activity != "waiting" and len(solved_here) == 1:
            for process in multiprocessing.active_children():
                process.kill()
        if len(solved_here) > 1:
            raise MemoryError  # Ends the endless search, which has come back here.

    _, (_, rescued), (_, last) = solve_all([QUICK, ENDLESS, QUICK], 2, kill_a_worker)
    assert solved_here[1] == ENDLESS.board
    assert (rescued.status, last.status) == ("solved", "solved")


def test_a_machine_that_can_start_no_worker_still_gets_its_answers(monkeypatch):
    tries = []

    def refuse(process):
        tries.append(process)
        raise OSError

    monkeypatch.setattr(workers, "SECONDS_ALONE", 0)
    monkeypatch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
    assert_all_deals(solve_all(DEALS, 2, ignore))
    assert len(tries) == 1


def test_a_fault_in_the_problems_comes_after_the_answers_before_it():
    answers = solve_all((QUICK._replace(label=1 / number) for number in (1, 0)), 2, ignore)
    assert next(answers)[0].label == 1
    with pytest.raises(ZeroDivisionError):
        next(answers)


def test_ctrl_c_reaches_the_worker_that_is_due_and_its_plan_comes_first(solved_here, monkeypatch):
    def press(progress):
        if progress.lower_bound > 100:
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "SECONDS_TO_STOP", PATIENCE)
    answers = solve_all([QUICK, ENDLESS, ENDLESS], 2, press)
    assert [answer.stopped_by for _, answer in islice(answers, 2)] == [None, "user"]
    with pytest.raises(KeyboardInterrupt):
        next(answers)
    assert solved_here == [QUICK.board]


def test_a_notice_is_passed_on_though_its_board_is_not_due(solved_here, monkeypatch, tmp_path):
    def stop_at_a_notice(progress):
        if progress.notice:
            raise TimeoutError(progress.notice)

    monkeypatch.setenv("EXABOT_CACHE_DIR", str(tmp_path))
    with pytest.raises(TimeoutError, match="115 MB"):
        list(solve_all([QUICK, ENDLESS, Problem(KORFS_FIRST)], 2, stop_at_a_notice))


def test_busy_workers_end_when_their_parent_is_killed(monkeypatch, tmp_path):
    monkeypatch.setenv("EXABOT_CACHE_DIR", str(tmp_path))
    code = f"""
import os, time
from exabot_solver import Pancakes, Sliding, workers

def die_once_a_worker_builds_tables(progress):
    if progress.notice:
        os._exit(7)
    time.sleep(0.05)

workers.SECONDS_ALONE = 0
boards = [Pancakes({ENDLESS.board.stack}), Sliding({KORFS_FIRST.rows}, "blank-first")]
problems = [workers.Problem(board, timeout={ENDLESS.timeout}) for board in boards]
list(workers.solve_all(problems, 2, die_once_a_worker_builds_tables))
"""
    # The workers inherit the pipes, so this returns only when they have gone too.
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (7, b"")


def test_windows_gets_no_more_workers_than_its_pool_allows(monkeypatch):
    asked = []

    def refuse(jobs, needed_now):
        asked.append(jobs)
        raise OSError

    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "SECONDS_ALONE", 0)
    monkeypatch.setattr(workers, "_Workers", refuse)
    assert_all_deals(solve_all(DEALS, 200, ignore))
    assert asked == [61]


def test_a_containers_quota_limits_the_cores(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "CPU_QUOTA_FILE", tmp_path / "cpu.max")
    unlimited = workers.default_jobs()
    for quota, cores in (("max 100000", unlimited), ("50000 100000", 1)):
        workers.CPU_QUOTA_FILE.write_text(quota)
        assert workers.default_jobs() == cores
