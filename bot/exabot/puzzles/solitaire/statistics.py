"""The share of deals that can be won, and the share that a method wins in time."""

import math
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from statistics import NormalDist
from typing import Any

from exabot.puzzles.frontend import Statistics, StatisticsOptions
from exabot.terminal.console import count
from exabot.terminal.tables import histogram
from exabot_solver import InputError, Solitaire
from exabot_solver.puzzles import DEFAULT_METHOD, puzzle_meant
from exabot_solver.search.budget import OnProgress, Progress
from exabot_solver.solitaire.rules import shuffled_deals
from exabot_solver.workers import Problem, solve_all

_Trial = tuple[str, float | None]
"""A method, and the seconds that it has for each deal."""

_USUAL_DEALS = 1000
_EXACT: _Trial = (DEFAULT_METHOD, None)
CONFIDENCE = 0.95


@dataclass(frozen=True)
class DealStats:
    deals: int
    lengths: dict[int, int]
    """How many deals were won in each number of moves, shortest first."""

    @property
    def wins(self) -> int:
        return sum(self.lengths.values())

    @property
    def share(self) -> float:
        return self.wins / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's confidence interval for the share: unlike the usual one, it holds near 100%."""
        z_squared = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
        centre = self.wins + z_squared / 2
        spread = math.sqrt(z_squared * (self.wins * (1 - self.share) + z_squared / 4))
        weight = self.deals + z_squared
        return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)

    @property
    def mean_length(self) -> float | None:
        total = sum(length * count for length, count in self.lengths.items())
        return total / self.wins if self.wins else None


def statistics(options: StatisticsOptions, on_progress: OnProgress) -> Statistics:
    flags = options.flags
    deals = flags.get("--deals", _USUAL_DEALS)
    if options.size is not None:
        if "--deals" in flags:
            raise InputError("the number and --deals both say how many deals: give only one")
        deals = options.whole_size("how many deals", "solitaire 500")
    if deals < 1:
        raise InputError(f"statistics need at least one deal, not {deals}")
    method, timeout = trial = (flags.get("--method", DEFAULT_METHOD), flags.get("--timeout"))
    puzzle_meant(Solitaire.puzzle, method=method)
    found = _try_on_deals({_EXACT, trial}, deals, options, on_progress)

    truth = found[_EXACT]
    fields: dict[str, Any] = {"seed": flags.get("--seed"), "confidence": CONFIDENCE, "deals": deals}
    fields |= {"winnable": truth.wins} | _figures(truth)
    lines = [
        f"{truth.wins:,} of {count(deals, 'random deal')} can be won: {truth.share:.1%}.",
        *_sentences(truth, "The shortest win"),
    ]
    if trial != _EXACT:
        tried = found[trial]
        fields["trial"] = {"method": method, "timeout": timeout, "wins": tried.wins}
        fields["trial"] |= _figures(tried)
        limit = "no limit" if timeout is None else f"{timeout:g} s for each"
        lines.append(
            f"\nThe {method} method, with {limit}, wins {tried.wins:,}: {tried.share:.1%}."
        )
        lines += _sentences(tried, "Its win")
    if truth.wins:
        lines.append("\nThe shortest wins:\n" + histogram("Moves", "Deals", truth.lengths))
    return Statistics(fields, "\n".join(lines))


def _try_on_deals(
    trials: set[_Trial],
    deals: int,
    options: StatisticsOptions,
    on_progress: OnProgress,
) -> dict[_Trial, DealStats]:
    boards = islice(shuffled_deals(options.flags.get("--seed")), deals)
    problems = (Problem(board, *trial) for board in boards for trial in trials)
    lengths: dict[_Trial, Counter[int]] = {trial: Counter() for trial in trials}
    done = 0

    def report(_: object = None) -> None:
        on_progress(Progress("solving random deals", 0, done / (deals * len(trials))))

    with closing(solve_all(problems, options.jobs, report)) as answers:
        for problem, solution in answers:
            if isinstance(solution, InputError):
                raise solution
            if solution.status == "solved":
                lengths[problem.method, problem.timeout][len(solution.moves)] += 1
            done += 1
            report()
    return {trial: DealStats(deals, dict(sorted(lengths[trial].items()))) for trial in trials}


def _figures(stats: DealStats) -> dict[str, Any]:
    return {name: getattr(stats, name) for name in ("share", "interval", "mean_length", "lengths")}


def _sentences(stats: DealStats, win: str) -> list[str]:
    low, high = stats.interval
    interval = f"The {CONFIDENCE:.0%} confidence interval is {low:.1%} to {high:.1%}."
    if stats.mean_length is None:
        return [interval]
    return [interval, f"{win} takes {stats.mean_length:.1f} moves on average."]
