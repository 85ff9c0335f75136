"""The solitaire, pancakes, batches and statistics: `python -m tests.benchmarks.solver`.

Every figure comes from the command itself, start-up included. Known lengths come from the folder
named by EXABOT_REFERENCE_DATA; a wrong one ends the run.
"""

import random
from statistics import mean, median

from exabot_solver.workers import default_jobs
from tests.support.timed_runs import positions, run_sections

ONE_CORE = ("--jobs", 1)
PANCAKE = ("--puzzle", "pancake")
TALL_STACKS = (100, 300, 1000)


def solitaire(command, whole):
    """1,000 deals of known length"""
    alone = prove_on_one_core_and_all(command, positions("solitaire-1000"))
    seconds = [result["seconds"] for result in alone.results]
    print(
        f"  one deal: mean {mean(seconds) * 1e3:.1f} ms, median {median(seconds) * 1e3:.1f} ms, "
        f"worst {max(seconds):.2f} s"
    )


def pancakes(command, whole):
    """80 stacks of 20 to 50 with known lengths, then tall ones against their bound and timeout"""
    prove_on_one_core_and_all(command, positions("pancake-random"), *PANCAKE)
    for height in TALL_STACKS:
        stack = shuffled_stack(height, seed=0)
        for timeout in (0.1, 2):
            (found,) = command.run("solve", stack, *PANCAKE, "--timeout", timeout).results
            excess = len(found["moves"]) / found["lower_bound"] - 1
            print(
                f"  {height} pancakes in {timeout} s: {excess:.1%} over the bound, "
                f"took {found['seconds']:.2f} s"
            )


def small_batch(command, whole):
    """easy boards, which should pay nothing for the workers"""
    for count in (3, 5000):
        stacks = [shuffled_stack(8, seed) for seed in range(count)]
        for title, options in {"one core": ONE_CORE, "all cores": ()}.items():
            runs = [command.batch(stacks, *PANCAKE, *options) for _ in range(3)]
            print(f"  {count:,} stacks of 8, {title}: {min(run.seconds for run in runs):.2f} s")


def stats(command, whole):
    """the largest tables, and depth-first search beside the truth"""
    print(f"  10 pancakes: {command.run('stats', 'pancake', 10)}")
    print(f"  3x4: {command.run('stats', 'sliding', '3x4')}")
    trial = ("--method", "depth-first", "--timeout", 0.1)
    (found,) = command.run("stats", "solitaire", 300, "--seed", 1, *trial).results
    for title, figures in {"shortest": found, "depth-first in 0.1 s": found["trial"]}.items():
        print(f"  {title}: wins {figures['share']:.1%}, in {figures['mean_length'] or 0:.1f} moves")


def prove_on_one_core_and_all(command, known, *options):
    alone = command.prove(known, *options, *ONE_CORE)
    print(f"  all proved on one core: {alone}", flush=True)
    together = command.prove(known, *options)
    speedup = alone.seconds / together.seconds
    print(f"  on {default_jobs()} cores: {together}; {speedup:.2f} times as fast", flush=True)
    return alone


def shuffled_stack(height, seed):
    return " ".join(map(str, random.Random(seed).sample(range(1, height + 1), height)))


if __name__ == "__main__":
    run_sections(__doc__, solitaire, pancakes, small_batch, stats)
