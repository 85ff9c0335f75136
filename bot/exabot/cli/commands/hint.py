"""The options of `exabot hint`."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from exabot.cli.options import (
    AsJson,
    Board,
    Debug,
    GoalOption,
    Monitor,
    PuzzleOption,
    Region,
    Timeout,
    Wait,
    box_of,
    examples,
)

EXAMPLES = examples("hint", "hint --watch", "hint screenshot.png --annotate move.png")
_USUAL_WAIT = 10


def hint(
    board: Board = None,
    watch: Annotated[
        bool, Option("--watch", help="Follow the game on screen, and warn once it is lost.")
    ] = False,
    annotate: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw the best move as an arrow.")
    ] = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    timeout: Timeout = 20,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = _USUAL_WAIT,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Say if a game can still be won, and by which moves.

    With no BOARD it reads the screen. It never touches the mouse.
    """
    if watch and board is not None:
        raise BadParameter("it follows the screen, so it takes no BOARD.", param_hint="'--watch'")
    from exabot.cli.hint import HintRequest, hint
    from exabot.cli.sources import board_from_argument
    from exabot.terminal.console import warn
    from exabot.terminal.files import check_output

    request = HintRequest(timeout, annotate, as_json)
    if board is not None:
        if monitor or region or wait != _USUAL_WAIT:
            warn("--monitor, --region and --wait are for the screen, and do nothing with a BOARD")
        return hint(board_from_argument(board, puzzle, goal, annotate), request)

    from exabot.cli import screen_hints

    check_output(annotate)
    with screen_hints.boards_on_screen(monitor, box_of(region), wait, puzzle, goal) as boards:
        return screen_hints.watch(boards, request) if watch else hint(next(boards), request)
