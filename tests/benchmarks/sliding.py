"""Sliding boards: `python -m tests.benchmarks.sliding`.

Every figure comes from the command itself, start-up included. With `--release`, the release takes
turns with this checkout, so that both meet the same machine. Known lengths come from the folder
named by EXABOT_REFERENCE_DATA; a wrong one ends the run. The short form takes about six minutes.
"""

import argparse
import shutil
import sys
from statistics import mean

from tests.benchmarks.solver import NoReferenceDataError, positions, report, solve_known
from tests.support.checkouts import add_release_option, checkouts
from tests.support.sliding import shuffled_board, stirred_board

BLANK_FIRST = ("--puzzle", "sliding", "--goal", "blank-first")
TURNS = 3


def first_board(ours, release, whole):
    """a hard 15-puzzle with no tables yet"""
    for checkout in filter(None, (ours, release)):
        shutil.rmtree(checkout.cache, ignore_errors=True)
    compare("with building", ours, release, positions("sliding-korf100")[:1])


def korf(ours, release, whole):
    """Korf's 100 15-puzzles, with the tables of a first hard board in the cache"""
    known = positions("sliding-korf100")
    for checkout in filter(None, (ours, release)):
        solve_known(checkout, known[:1], *BLANK_FIRST)
    compare(f"{TURNS} times over", ours, release, known, turns=TURNS)


def eighty(ours, release, whole):
    """the boards that take 80 moves, on one core, with any building of large tables"""
    known = positions("sliding-80-moves")[: None if whole else 1]
    # A timeout lifts the limit on the proof's effort.
    compare(f"{len(known)} proved", ours, release, known, "--timeout", 3600, alone=("--jobs", 1))


def twenty_four(ours, release, whole):
    """Korf and Felner's 24-puzzles, in 10 s each"""
    known = positions("sliding-24puzzle50")[:: 1 if whole else 5]
    for title, checkout, options in sides(ours, release):
        run = checkout.batch([text for text, _ in known], *BLANK_FIRST, "--timeout", 10, *options)
        excess = [
            len(found["moves"]) / shortest - 1
            for (_, shortest), found in zip(known, run.results, strict=True)
        ]
        slowest = max(found["seconds"] for found in run.results)
        print(
            f"  {title}: {len(known)} boards {mean(excess):.2%} over the shortest, "
            f"{max(excess):.1%} at worst; slowest {slowest:.2f} s, {run.megabytes:.0f} MB",
            flush=True,
        )


def stirred(ours, release, whole):
    """large boards after some random moves, with no timeout"""
    for moves in (60, 120, 200):
        seeds = range(8 if whole else 1)
        boards = [stirred_board(side, side, moves, seed) for side in (10, 20) for seed in seeds]
        for title, checkout, options in sides(ours, release):
            run = checkout.batch(map(one_line, boards), *options)
            print(f"  {moves} moves, {title}: {[len(found['moves']) for found in run.results]}")


def timeouts(ours, release, whole):
    """a shuffled 20x20: the length of the plan, and the time that the solve took"""
    board = one_line(shuffled_board(20, 20, seed=0))
    for method, timeout in (("auto", 0.1), ("auto", 1), ("auto", 6), ("three-cycle", 0.1)):
        for title, checkout, _ in sides(ours, release):
            options = ("--method", method, "--timeout", timeout)
            (found,) = checkout.exabot("solve", board, *options).results
            plan = f"{len(found['moves']):,} moves" if found["moves"] else found["status"]
            print(f"  {method} in {timeout} s, {title}: {plan}, {found['seconds']:.2f} s")


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (first_board, korf, eighty, twenty_four, stirred, timeouts)
}


def compare(title, ours, release, known, *options, turns=1, alone=()):
    runs, before = [], []
    for _ in range(turns):
        runs.append(solve_known(ours, known, *BLANK_FIRST, *options, *alone))
        before += [solve_known(release, known, *BLANK_FIRST, *options)] if release else []
    report(title, runs, before)
    counts = [f"{run.total('expanded') // len(known):,}" for run in runs[:1] + before[:1]]
    print(f"    positions expanded for each board: {', the release '.join(counts)}")


def sides(ours, release):
    """Each checkout with its title, and the options that keep it to one core."""
    return [("now", ours, ("--jobs", 1))] + ([("release", release, ())] if release else [])


def one_line(board):
    return str(board).replace("\n", " / ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--whole", action="store_true", help="every board: about an hour")
    add_release_option(parser)
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        sys.exit(f"no such section: {', '.join(sorted(unknown))}")

    with checkouts(options.release) as (ours, release):
        for name in options.sections or SECTIONS:
            print(f"{name}: {SECTIONS[name].__doc__}", flush=True)
            try:
                SECTIONS[name](ours, release, options.whole)
            except NoReferenceDataError:
                print("  skipped: EXABOT_REFERENCE_DATA is not set")


if __name__ == "__main__":
    main()
