"""`exabot stats`: figures about a whole puzzle."""

from exabot.cli.exits import ExitCode
from exabot.console import say, say_json
from exabot.progress import ProgressDisplay
from exabot.puzzles import puzzle_named
from exabot.statistics import StatisticsOptions


def stats(puzzle: str, options: StatisticsOptions, *, as_json: bool) -> int:
    with ProgressDisplay() as display:
        found = puzzle_named(puzzle).statistics(options, display.update)
    if as_json:
        say_json({"puzzle": puzzle} | found.fields)
    else:
        say(found.text)
    return ExitCode.DONE
