"""The share of deals that can be won."""

from collections.abc import Callable

from exabot.console import count
from exabot.statistics import Statistics, StatisticsOptions, histogram
from exabot_solver.search.budget import Progress
from exabot_solver.solitaire.stats import CONFIDENCE, deal_stats


def statistics(options: StatisticsOptions, on_progress: Callable[[Progress], None]) -> Statistics:
    deals = options.deals if options.size is None else options.size
    stats = deal_stats(deals, options.seed, on_progress)
    figures = ("deals", "winnable", "share", "interval", "mean_length", "lengths")
    fields = {"seed": options.seed, "confidence": CONFIDENCE}
    low, high = stats.interval
    lines = [
        f"{stats.winnable:,} of {count(deals, 'random deal')} can be won: {stats.share:.1%}.",
        f"The {CONFIDENCE:.0%} confidence interval is {low:.1%} to {high:.1%}.",
    ]
    if stats.mean_length is not None:
        lines.append(f"The shortest win takes {stats.mean_length:.1f} moves on average.\n")
        lines.append(histogram("Moves", "Deals", stats.lengths))
    return Statistics(fields | {name: getattr(stats, name) for name in figures}, "\n".join(lines))
