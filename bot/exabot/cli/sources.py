"""Where a command's board comes from: a picture, a text file, a pipe, its argument, the screen."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from exabot.console import note
from exabot.files import FORMAT_NAMES, PICTURE_SUFFIXES, check_output, open_input, picture_format
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Sliding, Solitaire
from exabot_solver.board import Board
from exabot_solver.sliding.goals import Goal
from exabot_solver.text import parse_board
from exabot_solver.text.decoding import MOST_TEXT_BYTES, NotTextError

if TYPE_CHECKING:
    from exabot.shapes import Box

STANDARD_INPUT = "-"

# No board ends in a suffix, unless in its comment; `shot #2.png` is a file all the same.
_FILE_NAME = re.compile(r"([^\n#]*|\S*\s?#\S*)\.[a-z]\w{1,4}", re.IGNORECASE)
_PERHAPS_A_PATH = re.compile(
    r"""(\.{0,2}|[a-z]:) [/\\] .*               # It starts at a root,
      | (?!locked) [^\W\d]{3} [^\n,]* [/\\] .*  # or with a folder's name,
      | (?=.*[^\W\d_]{2}) [\w./\\-]+            # or is all one name.""",
    re.VERBOSE | re.IGNORECASE,
)


@contextmanager
def open_source(argument: str) -> Iterator[tuple[BufferedReader, str]]:
    """The file or the standard input that the argument stands for, and its name in messages."""
    if argument != STANDARD_INPUT:
        with open_input(Path(argument)) as file:
            yield file, argument
        return
    if sys.stdin is None:
        raise InputError("standard input is closed")
    if sys.stdin.isatty():
        note(f"Type or paste, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
    yield cast(BufferedReader, sys.stdin.buffer), "standard input"


def board_from_argument(
    argument: str, puzzle: str | None, goal: Goal, output: Path | None = None
) -> Board[Any] | WinBanner:
    """The board, or the win banner. `output` is checked on the way."""
    if argument == STANDARD_INPUT or os.path.lexists(argument) or _FILE_NAME.fullmatch(argument):
        with open_source(argument) as (file, name):
            check_output(output, file)
            return _board_from_file(file, name, puzzle, goal)
    check_output(output)
    try:
        return parse_board(argument, puzzle, goal)
    except InputError as error:
        if _PERHAPS_A_PATH.fullmatch(argument):
            raise InputError(f"there is no such file: {argument}") from error
        raise


def board_from_screen(
    monitor: int | None, region: "Box | None", wait: float, puzzle: str | None, goal: Goal
) -> Board[Any] | WinBanner:
    from exabot.desktop import open_screen
    from exabot.devices import SystemClock
    from exabot.play.observing import observe

    with open_screen(monitor, region) as screen:
        if wait:
            note(f"Looking for the game, for up to {wait:g} s...")
        reading = observe(screen, SystemClock(), puzzle or Solitaire.puzzle, wait)
    return _with_goal(reading.board, goal)


def _board_from_file(
    file: BufferedReader, name: str, puzzle: str | None, goal: Goal
) -> Board[Any] | WinBanner:
    start = file.read(MOST_TEXT_BYTES + 1)
    if not start:
        raise InputError(f"{name} is empty")
    if picture_format(start) or Path(name).suffix.lower() in PICTURE_SUFFIXES:
        from exabot.pictures import read_picture

        image = read_picture(file, name, start)
        # OpenCV is loaded only now, so that a bad picture is refused at once.
        from exabot.recognition import recognize_image

        return _with_goal(recognize_image(image, puzzle).board, goal)
    try:
        return parse_board(start, puzzle, goal)
    except NotTextError as error:
        raise InputError(f"{name} is neither text nor a {FORMAT_NAMES} picture") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _with_goal(board: Board[Any] | WinBanner, goal: Goal) -> Board[Any] | WinBanner:
    return Sliding(board.rows, goal) if isinstance(board, Sliding) else board
