"""`exabot stats`: winnable deals, and the flips that stacks need."""

import math
from collections.abc import Mapping
from dataclasses import asdict

from exabot.cli.console import count, say, say_json
from exabot.cli.exits import ExitCode
from exabot.cli.progress import ProgressDisplay
from exabot_solver import Pancakes, Solitaire
from exabot_solver.pancake.stats import pancake_stats
from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.stats import CONFIDENCE, deal_stats

_LONGEST_BAR = 40


def report_deals(deals: int, seed: int | None, *, as_json: bool) -> int:
    with ProgressDisplay() as display:
        stats = deal_stats(deals, seed, display.update)
    if as_json:
        figures = ("deals", "winnable", "share", "interval", "mean_length", "lengths")
        record = {"puzzle": Solitaire.puzzle, "seed": seed, "confidence": CONFIDENCE}
        say_json(record | {name: getattr(stats, name) for name in figures})
        return ExitCode.DONE

    low, high = stats.interval
    say(f"{stats.winnable:,} of {count(deals, 'random deal')} can be won: {stats.share:.1%}.")
    say(f"The {CONFIDENCE:.0%} confidence interval is {low:.1%} to {high:.1%}.")
    if stats.mean_length is not None:
        say(f"The shortest win takes {stats.mean_length:.1f} moves on average.\n")
        _print_histogram("Moves", "Deals", stats.lengths)
    return ExitCode.DONE


def report_stacks(size: int, *, as_json: bool) -> int:
    with ProgressDisplay() as display:
        stats = pancake_stats(size, Budget(on_progress=display.update))
    if as_json:
        say_json({"puzzle": Pancakes.puzzle} | asdict(stats))
        return ExitCode.DONE

    say(f"The fewest flips, over {count(sum(stats.distances), 'stack')} of {size}:\n")
    _print_histogram("Flips", "Stacks", dict(enumerate(stats.distances)))
    say(f"\n{'Strategy':10} {'Stacks with too many flips':>27} {'Extra flips in all':>19}")
    for name, excess in stats.strategies.items():
        say(f"{name:10} {excess.stacks:27} {excess.flips:19}")
    return ExitCode.DONE


def _print_histogram(measure: str, things: str, counts: Mapping[int, int]) -> None:
    most = max(counts.values())
    say(f"{measure:>5} {things:>8}")
    for value, how_many in counts.items():
        say(f"{value:5} {how_many:8}  {'#' * math.ceil(_LONGEST_BAR * how_many / most)}")
