"""The flips that stacks need, and that each strategy takes."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from exabot.puzzles.frontend import Statistics, StatisticsOptions
from exabot.terminal.console import count
from exabot.terminal.tables import histogram
from exabot_solver import InputError
from exabot_solver.pancake.stats import pancake_stats
from exabot_solver.search.budget import OnProgress
from exabot_solver.workers import default_jobs

_MOST_LISTED = 9
"""The lists for ten pancakes would have ten million lines."""


def statistics(options: StatisticsOptions, on_progress: OnProgress) -> Statistics:
    size = options.whole_size("how many pancakes", "pancake 8")
    if "--list" in options.flags and size > _MOST_LISTED:
        raise InputError(f"--list covers stacks of up to {_MOST_LISTED} pancakes, not {size}")

    stats = pancake_stats(size, on_progress, options.jobs or default_jobs())
    strategies = {name: asdict(excess) for name, excess in stats.strategies.items()}
    fields: dict[str, Any] = {"size": size, "distances": stats.distances, "strategies": strategies}
    lines = [
        f"The fewest flips, over {count(sum(stats.distances), 'stack')} of {size}:\n",
        histogram("Flips", "Stacks", dict(enumerate(stats.distances))),
        f"\n{'Strategy':10} {'Stacks with too many flips':>27} {'Extra flips in all':>19}",
    ]
    for name, excess in stats.strategies.items():
        lines.append(f"{name:10} {excess.stacks:27} {excess.flips:19}")
    if "--list" in options.flags:
        fields["stacks"] = stats.stacks_by_distance()
        for name, strategy in strategies.items():
            strategy["wasteful"] = [waste._asdict() for waste in stats.wasteful(name)]
        lines += _lists(fields["stacks"], strategies)
    return Statistics(fields, "\n".join(lines))


def _lists(by_distance: list[list[list[int]]], strategies: dict[str, Any]) -> Iterator[str]:
    """Each stack has a line of its own that `solve` can read."""
    for flips, stacks in enumerate(by_distance):
        yield f"\n# {count(flips, 'flip')}: {count(len(stacks), 'stack')}"
        yield from map(_text, stacks)
    for name, strategy in strategies.items():
        yield f"\n# The {name} strategy wastes flips on {count(strategy['stacks'], 'stack')}"
        for waste in strategy["wasteful"]:
            yield f"{_text(waste['stack'])}  # {waste['flips']} flips for {waste['fewest']}"


def _text(stack: list[int]) -> str:
    return " ".join(map(str, stack))
