"""Reproduce the solver's figures: `python -m tests.benchmarks.solver [SECTION ...]`.

Each section runs in a process of its own, so its peak memory is its own and it loads its own
tables. Known lengths come from the folder named by EXABOT_REFERENCE_DATA; a wrong one ends the run.
"""

import argparse
import math
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median

from exabot_solver import Pancakes, Solitaire, solve
from exabot_solver.pancake.stats import pancake_stats
from exabot_solver.search import Budget
from exabot_solver.sliding.patterns import FIFTEEN_PUZZLE, pattern_tables
from tests.support.positions import known_positions
from tests.support.sliding import shuffled_board, square_board

LARGE_SHAPES = [(2, 8), (3, 5), (2, 20), (6, 6), (8, 8), (10, 10), (15, 15), (20, 20)]
TALL_STACKS = {60: 10, 100: 5, 200: 10, 1000: 2}


def solitaire(options):
    report("1,000 deals", solve_known("solitaire-1000", lambda text: Solitaire.dealt(text.split())))


def tables(options):
    """Build the 4x4 tables from nothing, and leave them for the sections that follow."""
    folder = Path(os.environ["EXABOT_CACHE_DIR"])
    pattern_tables(FIFTEEN_PUZZLE, Budget())
    print(f"  {sum(file.stat().st_size for file in folder.iterdir()) / 1e6:.0f} MB on disk")


def korf(options):
    report("Korf's 100", solve_known("sliding-korf100", square_board))


def eighty(options):
    solutions = solve_known(
        "sliding-80-moves", square_board, must_prove=False, timeout=options.timeout
    )
    report(f"80-move boards, {options.timeout:g} s each", solutions)
    print("  moves/bound:", *(f"{len(found.moves)}/{found.lower_bound}" for found in solutions))


def twenty_four(options):
    report("24-puzzles", solve_known("sliding-24puzzle50", square_board, must_prove=False))


def large(options):
    for height, width in LARGE_SHAPES:
        board = shuffled_board(height, width, seed=0)
        for method in ("auto", "three-cycle"):
            report(f"{height}x{width}, {method}", [solve(board, method=method)])


def pancakes(options):
    solutions = solve_known("pancake-random", lambda text: Pancakes(map(int, text.split())))
    heights = [len(text.split()) for text, _ in positions("pancake-random")]
    for height in sorted(set(heights)):
        chosen = [found for found, each in zip(solutions, heights, strict=True) if each == height]
        report(f"{height} pancakes", chosen)
    for height, count in TALL_STACKS.items():
        stacks = [random.Random(seed).sample(range(height), height) for seed in range(count)]
        report(f"{height} pancakes", [solve(Pancakes(stack)) for stack in stacks])


def stats(options):
    print(" ", pancake_stats(10, Budget()))


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (solitaire, tables, korf, eighty, twenty_four, large, pancakes, stats)
}


def positions(name):
    folder = os.environ.get("EXABOT_REFERENCE_DATA")
    if not folder:
        raise NoReferenceDataError
    return known_positions(Path(folder, "positions", f"{name}.txt"))


class NoReferenceDataError(Exception):
    pass


def solve_known(name, parse, *, must_prove=True, timeout=None):
    """Solve each board of a file, and hold the plan and the bound against the known length."""
    solutions, excesses = [], []
    for text, shortest in positions(name):
        found = solve(parse(text), timeout=timeout)
        if shortest is None:
            right = found.status == "unsolvable"
        else:
            right = found.lower_bound <= shortest <= len(found.moves)
            right &= found.optimal or not must_prove
            excesses.append(len(found.moves) / shortest - 1)
        if not right:
            sys.exit(f"WRONG: {text} needs {shortest} moves, but got {found}")
        solutions.append(found)
    print(f"  over the known shortest: mean {mean(excesses):.1%}, worst {max(excesses):.1%}")
    return solutions


def report(title, solutions):
    seconds = [found.seconds for found in solutions]
    solved = [found for found in solutions if found.moves]
    print(
        f"  {title}: {sum(found.optimal for found in solved)} of {len(solved)} proved shortest, "
        f"mean {mean(len(found.moves) for found in solved):,.1f} moves, "
        f"{mean(len(found.moves) / found.lower_bound - 1 for found in solved):.1%} over the bound\n"
        f"    seconds: total {sum(seconds):.2f}, mean {mean(seconds):.4f}, "
        f"median {median(seconds):.4f}, worst {max(seconds):.3f}; "
        f"expanded: mean {mean(found.expanded for found in solutions):,.0f}",
        flush=True,
    )


def peak_megabytes():
    if sys.platform == "win32":
        return math.nan
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def run_section(name, options):
    print(name, flush=True)
    started = time.perf_counter()
    try:
        SECTIONS[name](options)
    except NoReferenceDataError:
        print("  skipped: EXABOT_REFERENCE_DATA is not set", flush=True)
        return
    seconds = time.perf_counter() - started
    print(f"  {seconds:.1f} s in all, peak memory {peak_megabytes():.0f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each 80-move board")
    options = parser.parse_args()
    chosen = set(options.sections or SECTIONS)
    if unknown := chosen - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if chosen & {"korf", "eighty"}:
        chosen.add("tables")

    with tempfile.TemporaryDirectory() as cache:
        os.environ["EXABOT_CACHE_DIR"] = cache
        for name in filter(chosen.__contains__, SECTIONS):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(run_section, name, options).result()


if __name__ == "__main__":
    main()
