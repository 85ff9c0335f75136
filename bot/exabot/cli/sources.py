"""Where a command's board comes from: a picture, a text file, a pipe, or its argument."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, cast

from exabot.geometry import Image
from exabot.puzzles import as_goal, goal_in_picture, puzzle_asked, recognize_image
from exabot.terminal.console import note
from exabot.terminal.files import (
    FORMAT_NAMES,
    PICTURE_SUFFIXES,
    open_input,
    picture_format,
    refuse_report,
)
from exabot.vision.observation import Goal, GoalPicture, Seen, WinBanner
from exabot_solver import InputError, parse_board
from exabot_solver.board import Board
from exabot_solver.errors import Choice, ChoiceError, NotTextError
from exabot_solver.puzzles import CATCH_ALL, DEFAULT_METHOD, PUZZLES, puzzle_meant
from exabot_solver.text.lines import MOST_TEXT_BYTES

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
    seen: Seen | None = None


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


def inputs(*arguments: str | None) -> list[str | IO[bytes] | None]:
    """What the arguments may stand for, so that no output replaces it."""
    return [
        sys.stdin.buffer if each == STANDARD_INPUT and sys.stdin else each for each in arguments
    ]


def board_from_argument(
    argument: str, puzzle: str | None, goal_argument: str | None, *, method: str = DEFAULT_METHOD
) -> GivenBoard:
    goal = goal_from_argument(goal_argument, argument)
    asked = puzzle_asked(puzzle, goal, method)
    if not _names_file(argument):
        return GivenBoard(_board_from_text(argument, puzzle, written_goal(goal), method))
    name, content = _read(argument)
    if isinstance(content, bytes):
        return GivenBoard(_board_from_file(name, content, puzzle, written_goal(goal), method))
    seen = recognize_image(content, asked, goal)
    return GivenBoard(seen.board, (content, seen))


def goal_from_argument(argument: str | None, board_argument: str = "") -> Goal:
    """The argument itself, or the board or the picture in the file that it names."""
    if not argument or argument == STANDARD_INPUT:
        return argument
    if not _names_file(argument) or Path(argument).is_dir():
        return argument
    name, content = _read(argument)
    if not isinstance(content, bytes):
        goal = goal_in_picture(content, name)
        is_the_board = os.path.realpath(board_argument) == os.path.realpath(argument)
        # Picture tiles may have their goal beside them, as a thumbnail.
        if is_the_board and not isinstance(goal, GoalPicture):
            raise InputError(f"the board in {name} cannot be its own goal; leave out --goal")
        return goal
    puzzle = next(name for name, puzzle in PUZZLES.items() if puzzle.with_goal)
    return as_goal(_board_from_file(name, content, puzzle, None, DEFAULT_METHOD))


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
        raise in_flags(error) from error
    # Any name is a stack of letters, so only an option tells a word from a mistyped file.
    is_name = argument.isalnum() and not argument.isdecimal() and board.puzzle == CATCH_ALL
    if is_name and not puzzle_meant(puzzle, method=method):
        word = Choice("the stack of its letters", puzzle=board.puzzle)
        raise in_flags(ChoiceError(missing, [word]))
    return board


def _read(argument: str) -> tuple[str, bytes | Image]:
    """The file's name, and its text or its picture."""
    with open_source(argument) as (file, name):
        start = file.read(MOST_TEXT_BYTES + 1)
        if not start:
            raise InputError(f"{name} is empty")
        refuse_report(name, start)
        if not picture_format(start) and Path(name).suffix.lower() not in PICTURE_SUFFIXES:
            return name, start
        from exabot.vision.pictures import read_picture

        return name, read_picture(file, name, start)


def _board_from_file(
    name: str, text: bytes, puzzle: str | None, goal: str | None, method: str
) -> Board[Any]:
    try:
        return parse_board(text, puzzle, goal, method=method)
    except NotTextError as error:
        raise InputError(f"{name} is neither text nor a {FORMAT_NAMES} picture") from error
    except InputError as error:
        raise InputError(f"{name}: {in_flags(error)}") from error


def written_goal(goal: Goal) -> str | None:
    if isinstance(goal, GoalPicture):
        raise InputError(f"{goal} shows no numbered board, so it is no goal for a board in text")
    return goal


def in_flags(error: InputError) -> InputError:
    """The same fault, with its choices as they are made on the command line."""
    if isinstance(error, ChoiceError):
        return InputError(error.worded("--{} {}".format, "use --batch"))
    return error
