"""The options of `exabot hint`."""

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

EXAMPLES = examples("hint", "hint screenshot.png")


def hint(
    board: Board = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    timeout: Timeout = 20,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 10,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Say if a game can still be won, and by which moves.

    With no BOARD it reads the screen. It never touches the mouse.
    """
    from exabot.cli.hint import hint
    from exabot.cli.sources import board_from_argument, board_from_screen

    if board is not None:
        position = board_from_argument(board, puzzle, goal).board
    else:
        position = board_from_screen(monitor, box_of(region), wait, puzzle, goal)
    return hint(position, timeout, as_json=as_json)
