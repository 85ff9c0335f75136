"""`exabot solve --batch` on several cores."""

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
ENDLESS = " ".join(map(str, random.Random(0).sample(range(300), 300)))


def line_of(board):
    return json.dumps(board.to_json())


def test_the_results_do_not_depend_on_the_number_of_cores():
    lines = [*(line_of(deal(seed)) for seed in range(60)), "1 2 / 3", "3 1 2", "1 2 / 0 3"]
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
