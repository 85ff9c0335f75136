"""Where a command's board comes from: a picture, a text file, a pipe, or its argument."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from exabot.terminal.console import note
from exabot.terminal.files import (
    FORMAT_NAMES,
    PICTURE_SUFFIXES,
    check_output,
    open_input,
    picture_format,
    refuse_report,
)
from exabot.vision.observation import Observation, WinBanner
from exabot_solver import InputError
from exabot_solver.board import Board
from exabot_solver.errors import Choice, ChoiceError, NotTextError
from exabot_solver.parsing import parse_batch, parse_board
from exabot_solver.puzzles import CATCH_ALL, DEFAULT_METHOD, PUZZLES, puzzle_meant, with_goal
from exabot_solver.text.lines import MOST_TEXT_BYTES

if TYPE_CHECKING:
    from exabot.geometry import Image

STANDARD_INPUT = "-"

# No board ends in a suffix, unless in its comment; `shot #2.png` is a file all the same.
_FILE_NAME = re.compile(r"([^\n#]*|\S*\s?#\S*)\.[a-z]\w{1,4}", re.IGNORECASE)
_PERHAPS_A_PATH = re.compile(
    r"""(\.{0,2}|[a-z]:) [/\\] .*               # It starts at a root,
      | (?!locked) [^\W\d]{3} [^\n,]* [/\\] .*  # or with a folder's name,
      | (?=.*[^\W\d_]{2}) [\w./\\-]+            # or is all one name.""",
    re.VERBOSE | re.IGNORECASE,
)
_PACKED_ROWS = re.compile(r"(?=.*\d)[\da-f_/]{9,}", re.IGNORECASE)


@dataclass(frozen=True)
class GivenBoard:
    """A command's board, and the picture that it was read from, if any."""

    board: Board[Any] | WinBanner
    warnings: Sequence[str] = ()
    image: "Image | None" = None
    observation: Observation[Any] | None = None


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
    argument: str,
    puzzle: str | None,
    goal: str | None,
    output: Path | None = None,
    *,
    method: str = DEFAULT_METHOD,
) -> GivenBoard:
    meant = puzzle_meant(puzzle, goal=goal, method=method)
    if not _names_file(argument):
        check_output(output)
        return GivenBoard(_board_from_text(argument, puzzle, goal, method))
    with open_source(argument) as (file, name):
        check_output(output, file)
        start = file.read(MOST_TEXT_BYTES + 1)
        if not start:
            raise InputError(f"{name} is empty")
        refuse_report(name, start)
        if picture_format(start) or Path(name).suffix.lower() in PICTURE_SUFFIXES:
            return _board_from_picture(file, name, start, meant, goal)
    try:
        return GivenBoard(parse_board(start, puzzle, goal, method=method))
    except NotTextError as error:
        raise InputError(f"{name} is neither text nor a {FORMAT_NAMES} picture") from error
    except InputError as error:
        raise InputError(f"{name}: {_in_flags(error)}") from error


def goal_from_argument(argument: str) -> str:
    """The goal as text: the argument itself, or the board in the file that it names."""
    if argument == STANDARD_INPUT or not _names_file(argument) or Path(argument).is_dir():
        return argument
    puzzle = next(name for name, puzzle in PUZZLES.items() if puzzle.with_goal)
    # Its own goal, if it has one, is no part of it.
    return str(board_from_argument(argument, puzzle, None).board).partition("\ngoal:")[0]


def boards_in_batch(
    file: BufferedReader, puzzle: str | None, goal: str | None, method: str = DEFAULT_METHOD
) -> Iterator[tuple[int, Board[Any] | InputError]]:
    """The number of each board's first line, with the board or its fault."""
    try:
        for line, board in parse_batch(file, puzzle, goal, method):
            if isinstance(board, ChoiceError):
                # This is a batch already.
                choices = [choice for choice in board.choices if not choice.batch]
                yield line, _in_flags(ChoiceError(board.fault, choices))
            else:
                yield line, board
    except ChoiceError as doubt:
        raise _in_flags(doubt) from doubt


def _names_file(argument: str) -> bool:
    is_there = argument == STANDARD_INPUT or os.path.lexists(argument)
    return is_there or bool(_FILE_NAME.fullmatch(argument))


def _board_from_text(
    argument: str, puzzle: str | None, goal: str | None, method: str
) -> Board[Any]:
    missing = f"there is no such file: {argument}"
    try:
        board = parse_board(argument, puzzle, goal, method=method)
    except InputError as error:
        if _PERHAPS_A_PATH.fullmatch(argument) and not _PACKED_ROWS.fullmatch(argument):
            raise InputError(missing) from error
        raise _in_flags(error) from error
    # Any name is a stack of letters, so only an option tells a word from a mistyped file.
    is_name = argument.isalnum() and not argument.isdecimal() and board.puzzle == CATCH_ALL
    if is_name and not puzzle_meant(puzzle, method=method):
        word = Choice("the stack of its letters", puzzle=board.puzzle)
        raise _in_flags(ChoiceError(missing, [word]))
    return board


def _board_from_picture(
    file: BufferedReader, name: str, start: bytes, puzzle: str | None, goal: str | None
) -> GivenBoard:
    from exabot.vision.pictures import read_picture

    image = read_picture(file, name, start)
    # OpenCV is loaded only now, so that a bad picture is refused at once.
    from exabot.puzzles.recognition import recognize_image

    observation = recognize_image(image, puzzle)
    return GivenBoard(with_goal(observation.board, goal), (), image, observation)


def _in_flags(error: InputError) -> InputError:
    """The same fault, with its choices as they are made on the command line."""
    if isinstance(error, ChoiceError):
        return InputError(error.worded("add --puzzle {}", "use --batch"))
    return error
