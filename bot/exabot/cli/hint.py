"""`exabot hint`: whether a position can still be won, and by which next moves."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    AsJson,
    BoardArgument,
    Debug,
    GoalOption,
    Monitor,
    NoStrip,
    PuzzleOption,
    Region,
    Timeout,
    WindowOption,
    box_of,
    examples,
    seconds_option,
)
from exabot.terminal.console import say_json

EXAMPLES = examples("hint", "hint --watch", "hint screenshot.png --annotate move.png")
_USUAL_WAIT = 10


def hint(
    board: BoardArgument = None,
    watch: Annotated[
        bool, Option("--watch", help="Follow the game, draw each hint on it, and judge each move.")
    ] = False,
    warn_only: Annotated[
        bool, Option("--warn-only", help="With --watch, mark only the moves that would lose.")
    ] = False,
    annotate: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw the best move as an arrow.")
    ] = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    timeout: Timeout = None,
    monitor: Monitor = None,
    region: Region = None,
    window: WindowOption = None,
    wait: Annotated[
        float | None, seconds_option("How long to look for the game.  [default: 10]")
    ] = None,
    no_strip: NoStrip = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Say if a game can still be won, and by which moves.

    With no BOARD it reads the screen. It never touches the mouse.
    """
    screen_flags = {
        "--watch": watch or None,
        "--monitor": monitor,
        "--region": region,
        "--window": window,
        "--wait": wait,
    }
    for flag, value in screen_flags.items():
        if board is not None and value is not None:
            raise BadParameter("it is for the screen, and takes no BOARD.", param_hint=f"'{flag}'")
    if warn_only and not watch:
        raise BadParameter("it needs --watch.", param_hint="'--warn-only'")

    from exabot.cli import hint_output, output, sources
    from exabot.terminal.files import PICTURE, check_output
    from exabot.terminal.progress import ProgressDisplay

    check_output(annotate, PICTURE, sources.inputs(board, goal))
    if board is not None:
        given = sources.board_from_argument(board, puzzle, goal)
        with ProgressDisplay() as display:
            found = hint_output.find_hint(given.board, timeout, display.update)
    else:
        from exabot.cli.coach import Coach
        from exabot.cli.watching import Target, watch_screen

        seconds = _USUAL_WAIT if wait is None else wait
        wanted = sources.goal_from_argument(goal)
        target = Target(puzzle, wanted, monitor, box_of(region), window, seconds)
        with watch_screen(target, draws=watch and not no_strip, escape_stops=watch) as watcher:
            if watch:
                Coach(watcher, timeout, warn_only, as_json, annotate).follow()
            found = watcher.current_hint(timeout)
            frame, observation = watcher.snapshot
            given = sources.GivenBoard(observation.board, (frame.image, observation))

    # A hint may have taken long to find, so it is printed even if its picture fails.
    fault = output.save_arrow(annotate, given, found.solution) if annotate else {}
    if as_json:
        say_json(hint_output.hint_json(given.board, found) | fault)
    else:
        hint_output.print_hint(given.board, found)
    if fault:
        return ExitCode.BAD_INPUT
    return ExitCode.DONE if found.solution.status == "solved" else ExitCode.FELL_SHORT
