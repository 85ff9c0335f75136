import shutil
import subprocess
import sys

import numpy as np
import pytest
from filelock import FileLock

from exabot_solver import Sliding, solve
from exabot_solver.search import Budget
from exabot_solver.sliding.optimal import tables
from exabot_solver.sliding.optimal.tables import cached_table
from exabot_solver.sliding.solving import METHODS
from tests.support.exhaustive import CountedBudget, wins
from tests.support.sliding import KORFS_FIRST, shuffled_board, stirred_board

TABLE = np.arange(200, dtype=np.uint8)
NEEDS_SMALL_TABLES = Sliding([[0, 9, 8, 7, 6], [5, 4, 3, 2, 1]])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EXABOT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(tables, "_in_memory", {})
    return tmp_path / "cache"


def builds_in_a_new_run(name="numbers"):
    """How often the table has to be built when nothing is left in memory."""
    tables._in_memory.clear()
    builds = []
    for _ in range(2):
        table = cached_table(name, lambda: builds.append(name) or TABLE, Budget())
        assert table.tolist() == TABLE.tolist()
    return len(builds)


def test_a_table_is_built_once():
    assert [builds_in_a_new_run(), builds_in_a_new_run()] == [1, 0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:3],
        lambda content: content[:-1],
        lambda content: content + b"\0",
        lambda content: content[:50] + b"\xff" + content[51:],
        lambda content: bytes(len(content)),
    ],
    ids=["emptied", "only a stub", "cut short", "grown", "one byte changed", "zeroed"],
)
def test_a_damaged_table_is_rebuilt_and_saved_again(folder, damage):
    builds_in_a_new_run()
    (path,) = folder.glob("*.table")
    path.write_bytes(damage(path.read_bytes()))
    assert [builds_in_a_new_run(), builds_in_a_new_run()] == [1, 0]


def test_a_table_under_the_name_of_another_is_not_trusted(folder):
    builds_in_a_new_run("numbers")
    (path,) = folder.glob("*.table")
    shutil.copy(path, folder / path.name.replace("numbers", "others"))
    assert builds_in_a_new_run("others") == 1


def test_a_table_of_another_format_is_not_read(monkeypatch):
    builds_in_a_new_run()
    monkeypatch.setattr(tables, "FORMAT_VERSION", tables.FORMAT_VERSION + 1)
    assert builds_in_a_new_run() == 1


def test_a_cache_that_cannot_be_made_costs_one_build_a_run(folder):
    folder.write_text("a file in the folder's place")
    assert [builds_in_a_new_run(), builds_in_a_new_run()] == [1, 1]


def test_a_read_only_cache_costs_one_build_a_run(monkeypatch):
    # Permissions would not stop an administrator, so the refusal is staged.
    def refuse(path, data):
        raise PermissionError(path)

    monkeypatch.setattr(tables, "write_whole", refuse)
    assert [builds_in_a_new_run(), builds_in_a_new_run()] == [1, 1]


def test_a_large_table_is_mapped_rather_than_copied(monkeypatch):
    monkeypatch.setattr(tables, "MAPPED_FROM", len(TABLE))
    assert [builds_in_a_new_run(), builds_in_a_new_run()] == [1, 0]
    assert not tables.saved_table("numbers", Budget()).flags.writeable


def test_while_another_builds_we_wait_and_then_take_its_table(folder):
    folder.mkdir()
    other = FileLock(folder / "building.lock")
    other.acquire()
    assert cached_table("numbers", pytest.fail, CountedBudget(3)) is None

    def finish(progress):
        if other.is_locked:
            tables._write(tables._path("numbers"), TABLE)
            other.release()

    assert cached_table("numbers", pytest.fail, Budget(on_progress=finish)).tolist() == list(TABLE)


def test_two_processes_can_build_at_once(folder):
    code = (
        "from exabot_solver import Sliding, solve\n"
        f"raise SystemExit(not solve(Sliding({NEEDS_SMALL_TABLES.rows})).optimal)"
    )
    processes = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert [path.suffix for path in folder.iterdir() if path.suffix != ".lock"] == [".table"] * 2
    reports = []
    assert solve(NEEDS_SMALL_TABLES, on_progress=reports.append).optimal
    assert not any("building" in report.activity for report in reports)


def test_building_reports_its_share_up_to_the_end():
    reports = []
    solve(NEEDS_SMALL_TABLES, on_progress=reports.append)
    shares = [report.share for report in reports if "table 2 of 2" in report.activity]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, pytest.approx(1, abs=0.1))


def test_time_ending_in_a_build_still_gives_a_plan_and_saves_nothing_unfinished(folder):
    board, budget = shuffled_board(4, 4, seed=0), CountedBudget(600)
    solution = METHODS["auto"](board, budget)
    assert "table 1 of 3" in budget.reports[-1].activity
    assert len(budget.reports) == 600
    assert wins(board, solution.moves)
    assert solution.lower_bound < len(solution.moves) < 80
    assert not list(folder.glob("*.table"))


def test_an_easy_board_needs_no_tables(folder):
    assert solve(stirred_board(4, 4, moves=25, seed=0)).optimal
    assert not folder.exists()


def megabytes_in(folder):
    return sum(path.stat().st_size for path in folder.glob("*")) / 1e6


def test_a_light_solve_proves_a_hard_board_with_little_on_the_disk(folder):
    reports = []
    solution = solve(KORFS_FIRST, timeout=1e6, light=True, on_progress=reports.append)
    assert (len(solution.moves), solution.optimal) == (57, True)
    assert megabytes_in(folder) < 4
    assert not any(report.notice for report in reports)


@pytest.mark.parametrize("side", [4, 5])
def test_a_short_plan_comes_before_any_table_and_the_search_can_be_dropped(folder, side):
    board, plans = shuffled_board(side, side, seed=0), []

    def drop_at_the_tables(progress):
        if "tables" in progress.activity:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        solve(board, light=True, on_plan=plans.append, on_progress=drop_at_the_tables)
    assert all(wins(board, plan) for plan in plans)
    assert len(plans[-1]) < 0.7 * len(plans[0])
    assert not list(folder.glob("*.table"))


def test_the_size_and_place_of_big_tables_are_said_before_they_are_built(folder):
    def stop_at_the_building(progress):
        if "building" in progress.activity:
            raise TimeoutError(progress.notice)

    with pytest.raises(TimeoutError) as stop:
        solve(KORFS_FIRST, on_progress=stop_at_the_building)
    assert f"115 MB of pattern tables in {folder.resolve()}" in str(stop.value)
