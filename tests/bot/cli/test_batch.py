"""`exabot solve --batch` as a command: what it prints, and on several cores."""

import json
import os
import random
import signal
import sys
from subprocess import PIPE, Popen

import pytest

from tests.support.command_line import COMMAND, exabot
from tests.support.solitaires import deal

PATIENCE = 120
ENDLESS = " ".join(map(str, random.Random(0).sample(range(1, 301), 300)))


def line_of(board):
    return json.dumps(board.to_json())


def test_the_results_do_not_depend_on_the_number_of_cores():
    lines = [*(line_of(deal(seed)) for seed in range(60)), "1 2 / 3", "3 1 2", "3 1 1"]
    one, two = (
        exabot("solve", "--batch", "-", "--jobs", jobs, stdin="\n".join(lines).encode())
        for jobs in (1, 2)
    )
    assert (one.code, one.out) == (two.code, two.out)
    assert [line.split(":")[0] for line in two.out.splitlines()] == [
        f"line {number}" for number in range(1, 64)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_the_best_plan_for_the_line_that_is_due_and_nothing_else(jobs):
    with Popen(
        [*COMMAND, "solve", "--batch", "-", "--json", "--timeout", "600", "--jobs", jobs],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            # Standard input stays open, so the command is still waiting on it as it ends.
            print("3 1 2", ENDLESS, ENDLESS, sep="\n", file=command.stdin, flush=True)
            while not (progress := command.stderr.readline()).startswith("Board 2: "):
                assert progress
            os.killpg(command.pid, signal.SIGINT)
            assert command.wait(PATIENCE) == 130
        finally:
            command.kill()
        first, best, end = map(json.loads, command.stdout)
        assert (first["optimal"], end["status"]) == (True, "error")
        assert (best["line"], best["status"], best["stopped_by"]) == (2, "solved", "user")
        assert [line for line in command.stderr if "board" not in line.lower()] == ["Stopped.\n"]


def test_each_result_shows_its_board_and_its_id():
    table = b"name,board\nfirst\x1b[2J,1 2/0 3\nbad,1 2/0 0\n,1 2/3 0\n"
    first, bad, last = exabot("solve", "--batch", "-", "--json", stdin=table).json_lines
    assert (first["line"], first["id"], first["board"]) == (2, "first\x1b[2J", "1 2\n0 3")
    assert (bad["id"], "board" in bad, "id" in last) == ("bad", False, False)
    lines = exabot("solve", "--batch", "-", stdin=table).out.splitlines()
    assert lines[0].endswith(r"Id: first\x1b[2J. Board: 1 2 / 0 3. Moves: 3")
    assert lines[1].startswith("line 3: Error: the tiles do not add up")
    assert lines[1].endswith("Id: bad.")


def test_the_options_that_a_doubt_shows_settle_it():
    table = b"0,1,2\n0,30,10\n1,20,5\n"
    solve = ["solve", "--batch", "-", "--puzzle", "pancake", "--json"]
    doubt = exabot(*solve, stdin=table)
    assert doubt.code == 2
    assert "for the stack '0 30 10' first, add --skip 1" in doubt.json["error"]
    results = exabot(*solve, "--skip", "1", "--columns", "2-", stdin=table).json_lines
    assert [(each["id"], each["board"]) for each in results] == [("0", "30 10"), ("1", "20 5")]


def test_the_results_in_json_are_a_batch_again():
    first = exabot("solve", "--batch", "-", "--json", stdin=b"a: 1 2/0 3 goal: snail\n")
    again = exabot("solve", "--batch", "-", "--json", stdin=first.out.encode())
    assert [again.json[name] for name in ("id", "board")] == ["a", "1 2\n0 3\ngoal: snail"]
