"""`exabot stats`: figures about a whole puzzle."""

from exabot.cli.exits import ExitCode
from exabot.puzzles import puzzle_named
from exabot.puzzles.statistics import StatisticsOptions
from exabot.terminal.console import say, say_json
from exabot.terminal.progress import ProgressDisplay


def stats(puzzle: str, options: StatisticsOptions, *, as_json: bool) -> int:
    with ProgressDisplay() as display:
        found = puzzle_named(puzzle).statistics(options, display.update)
    if as_json:
        say_json({"puzzle": puzzle} | found.fields)
    else:
        say(found.text)
    return ExitCode.DONE
