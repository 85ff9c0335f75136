"""The flips that stacks need, and that each strategy takes."""

from collections.abc import Callable
from dataclasses import asdict

from exabot.console import count
from exabot.statistics import Statistics, StatisticsOptions, histogram
from exabot_solver import InputError
from exabot_solver.pancake.stats import pancake_stats
from exabot_solver.search.budget import Budget, Progress


def statistics(options: StatisticsOptions, on_progress: Callable[[Progress], None]) -> Statistics:
    if options.size is None:
        raise InputError("say how many pancakes, as in 'stats pancake 8'.")
    stats = pancake_stats(options.size, Budget(on_progress=on_progress))
    lines = [
        f"The fewest flips, over {count(sum(stats.distances), 'stack')} of {options.size}:\n",
        histogram("Flips", "Stacks", dict(enumerate(stats.distances))),
        f"\n{'Strategy':10} {'Stacks with too many flips':>27} {'Extra flips in all':>19}",
    ]
    for name, excess in stats.strategies.items():
        lines.append(f"{name:10} {excess.stacks:27} {excess.flips:19}")
    return Statistics(asdict(stats), "\n".join(lines))
