"""Sliding boards: `python -m tests.benchmarks.sliding`.

Every figure but those of `light` comes from the command itself, start-up included. Known lengths
come from the folder named by EXABOT_REFERENCE_DATA; a wrong one ends the run.
"""

import os
import shutil
from statistics import mean

from exabot_solver import solve
from tests.benchmarks.solver import ONE_CORE, prove_on_one_core_and_all
from tests.support.sliding import shuffled_board, square_board, stirred_board
from tests.support.timed_runs import positions, run_sections

BLANK_FIRST = ("--puzzle", "sliding", "--goal", "blank-first")


def light(command, whole):
    """what live play and hints get in one second, each time with an empty cache"""
    for name in ("korf100", "80-moves", "24puzzle50"):
        known, found = positions(f"sliding-{name}")[:: 1 if whole else 10], []
        for number, (text, _) in enumerate(known):
            os.environ["EXABOT_CACHE_DIR"] = str(command.cache / f"{name}-{number}")
            found.append(solve(square_board(text), timeout=1, light=True))
        report_excess(name, known, [(each.moves, each.seconds) for each in found])


def first_board(command, whole):
    """a hard 15-puzzle with no tables yet"""
    shutil.rmtree(command.cache, ignore_errors=True)
    print(f"  proved: {command.prove(positions('sliding-korf100')[:1], *BLANK_FIRST)}")


def korf(command, whole):
    """Korf's 100 15-puzzles, with the tables of a first hard board in the cache"""
    known = positions("sliding-korf100")
    command.prove(known[:1], *BLANK_FIRST)
    alone = prove_on_one_core_and_all(command, known, *BLANK_FIRST)
    print(f"  {alone.total('expanded') // len(known):,} positions a board")


def eighty(command, whole):
    """the boards that take 80 moves, on one core, with any building of large tables"""
    known = positions("sliding-80-moves")[: None if whole else 1]
    # A timeout lifts the limit on the proof's effort.
    run = command.prove(known, *BLANK_FIRST, *ONE_CORE, "--timeout", 3600)
    each = run.total("expanded") // len(known)
    print(f"  {len(known)} proved: {run}; {each:,} positions a board")


def twenty_four(command, whole):
    """Korf and Felner's 24-puzzles, in 10 s each"""
    known = positions("sliding-24puzzle50")[:: 1 if whole else 5]
    run = command.batch([text for text, _ in known], *BLANK_FIRST, "--timeout", 10)
    report_excess(str(run), known, [(each["moves"], each["seconds"]) for each in run.results])


def stirred(command, whole):
    """a 10x10 and a 20x20 after some random moves, which no plan need exceed"""
    for moves in (60, 120, 200):
        seeds = range(8 if whole else 1)
        boards = [stirred_board(side, side, moves, seed) for side in (10, 20) for seed in seeds]
        run = command.batch(map(one_line, boards))
        print(f"  {moves} moves: {[len(found['moves']) for found in run.results]}")


def timeouts(command, whole):
    """a shuffled 20x20: the length of the plan, and the time that the solve took"""
    board = one_line(shuffled_board(20, 20, seed=0))
    for method, timeout in (("auto", 0.1), ("auto", 1), ("auto", 6), ("three-cycle", 0.1)):
        (found,) = command.run("solve", board, "--method", method, "--timeout", timeout).results
        plan = f"{len(found['moves']):,} moves" if found["moves"] else found["status"]
        print(f"  {method} in {timeout} s: {plan}, {found['seconds']:.2f} s")


def report_excess(title, known, found):
    plans, seconds = zip(*found, strict=True)
    excess = [len(plan) / shortest - 1 for (_, shortest), plan in zip(known, plans, strict=True)]
    print(
        f"  {title}: {len(known)} boards {mean(excess):.1%} over the shortest, "
        f"{max(excess):.1%} at worst; slowest {max(seconds):.2f} s",
        flush=True,
    )


def one_line(board):
    return str(board).replace("\n", " / ")


if __name__ == "__main__":
    run_sections(__doc__, light, first_board, korf, eighty, twenty_four, stirred, timeouts)
