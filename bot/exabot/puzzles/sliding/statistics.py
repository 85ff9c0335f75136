"""The boards at each distance from the goal."""

from collections.abc import Callable

from exabot.statistics import Statistics, StatisticsOptions
from exabot_solver import InputError
from exabot_solver.search.budget import Progress


def statistics(options: StatisticsOptions, on_progress: Callable[[Progress], None]) -> Statistics:
    raise InputError("there are statistics for solitaire and pancake.")
