"""The solitaire, pancakes, batches and statistics: `python -m tests.benchmarks.solver`.

Every figure comes from the command itself, start-up included. With `--release`, the release takes
turns with this checkout, so that both meet the same machine. Known lengths come from the folder
named by EXABOT_REFERENCE_DATA; a wrong one ends the run.
"""

import argparse
import os
import random
import sys
from pathlib import Path
from statistics import mean, median

from exabot_solver.workers import default_jobs
from tests.support.checkouts import add_release_option, checkouts
from tests.support.positions import known_positions

TURNS = 2
TALL_STACKS = (100, 300, 1000)


def solitaire(ours, release):
    """1,000 deals, on one core and on all"""
    known = positions("solitaire-1000")
    alone, together, before = [], [], []
    for turn in range(TURNS):
        deals = known[turn::TURNS]
        alone.append(solve_known(ours, deals, "--jobs", 1))
        before += [solve_known(release, deals)] if release else []
        together.append(solve_known(ours, deals))
    seconds = [result["seconds"] for run in alone for result in run.results]
    print(
        f"  one deal: mean {mean(seconds) * 1e3:.1f} ms, median {median(seconds) * 1e3:.1f} ms, "
        f"worst {max(seconds):.2f} s"
    )
    report("one core", alone, before)
    report(f"{default_jobs()} cores", together, before)


def pancakes(ours, release):
    """stacks of known length, then tall ones with a timeout"""
    known = positions("pancake-random")
    report("proved", [solve_known(ours, known)], [solve_known(release, known)] if release else [])
    for height in TALL_STACKS:
        stack = " ".join(map(str, random.Random(0).sample(range(height), height)))
        for timeout in (0.1, 2):
            (found,) = ours.exabot("solve", stack, "--timeout", timeout).results
            print(
                f"  {height} pancakes in {timeout} s: {len(found['moves'])} flips, "
                f"bound {found['lower_bound']}, took {found['seconds']:.2f} s"
            )


def small_batch(ours, release):
    """three easy boards, which should pay nothing for the workers"""
    boards = ["3 1 2", "4 1 3 2", "1 2 3 / 4 0 6 / 7 5 8"]
    for title, options in {"one core": ("--jobs", 1), "all cores": ()}.items():
        print(f"  {title}: {min(ours.batch(boards, *options).seconds for _ in range(5)):.3f} s")


def stats(ours, release):
    """the largest tables, and depth-first search beside the truth"""
    ten = ("stats", "pancake", 10)
    report("10 pancakes", [ours.exabot(*ten)], [release.exabot(*ten)] if release else [])
    report("3x4", [ours.exabot("stats", "sliding", "3x4")], [])
    trial = ("--method", "depth-first", "--timeout", 0.1)
    (found,) = ours.exabot("stats", "solitaire", 300, "--seed", 1, *trial).results
    for title, figures in {"shortest": found, "depth-first in 0.1 s": found["trial"]}.items():
        print(f"  {title}: wins {figures['share']:.1%}, in {figures['mean_length'] or 0:.1f} moves")


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (solitaire, pancakes, small_batch, stats)
}


class NoReferenceDataError(Exception):
    pass


def positions(name):
    folder = os.environ.get("EXABOT_REFERENCE_DATA")
    if not folder:
        raise NoReferenceDataError
    return known_positions(Path(folder, "positions", f"{name}.txt"))


def solve_known(checkout, known, *options):
    """Solve the boards as one batch, and hold each answer against the known length."""
    run = checkout.batch([text for text, _ in known], *options)
    for (text, shortest), found in zip(known, run.results, strict=True):
        answer = len(found["moves"]) if found["optimal"] else found["status"]
        if answer != ("unsolvable" if shortest is None else shortest):
            sys.exit(f"WRONG: {text} needs {shortest} moves, but got {found}")
    return run


def report(title, runs, release_runs):
    seconds, cpu = times(runs)
    peak = max(run.megabytes for run in runs)
    print(f"  {title}: {seconds:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB", flush=True)
    if release_runs:
        release_seconds, release_cpu = times(release_runs)
        by_cpu = f", {release_cpu / cpu:.2f} by CPU time" if cpu else ""
        print(f"    {release_seconds / seconds:.2f} times as fast as the release{by_cpu}")


def times(runs):
    return sum(run.seconds for run in runs), sum(run.cpu_seconds for run in runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    add_release_option(parser)
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    with checkouts(options.release) as (ours, release):
        for name in options.sections or SECTIONS:
            print(f"{name}: {SECTIONS[name].__doc__}", flush=True)
            try:
                SECTIONS[name](ours, release)
            except NoReferenceDataError:
                print("  skipped: EXABOT_REFERENCE_DATA is not set")


if __name__ == "__main__":
    main()
