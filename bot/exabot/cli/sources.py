"""Where a command's board comes from: a picture, a text file, a pipe, or its argument."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from exabot.terminal.console import note, warn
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
from exabot_solver.parsing import parse_batch, parse_board
from exabot_solver.puzzle import DEFAULT_METHOD
from exabot_solver.puzzles import PUZZLES, puzzle_meant, with_goal
from exabot_solver.text.advice import AS_BATCH, CHOICE
from exabot_solver.text.decoding import MOST_TEXT_BYTES, NotTextError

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
_LIKE_A_FILE_NAME = re.compile(
    r"board|deal|data|example|file|game|image|input|picture|puzzle|sample|screen|shot|test"
    r"|(txt|csv|json|png|jpg)$|^[^\W\d]{3,}\d{1,4}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class GivenBoard:
    """A command's board, and the picture that it was read from, if any."""

    board: Board[Any] | WinBanner
    warnings: list[str]
    image: "Image | None" = None
    observation: Observation[Any] | None = None


@dataclass(frozen=True)
class _Options:
    puzzle: str | None
    goal: str | None
    method: str
    meant: str | None
    """The puzzle that the other three say, between them."""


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
    method: str = DEFAULT_METHOD,
) -> GivenBoard:
    """Read the board and print its warnings. `output` is checked on the way."""
    options = _Options(puzzle, goal, method, puzzle_meant(puzzle, goal=goal, method=method))
    if _names_file(argument):
        with open_source(argument) as (file, name):
            check_output(output, file)
            given = _board_from_file(file, name, options)
    else:
        check_output(output)
        given = _board_from_text(argument, options)
    for warning in given.warnings:
        warn(warning)
    return given


def goal_from_argument(argument: str) -> str:
    """The goal as text: the argument itself, or the board in the file that it names."""
    if argument == STANDARD_INPUT or not _names_file(argument) or Path(argument).is_dir():
        return argument
    puzzle = next(name for name, puzzle in PUZZLES.items() if puzzle.default_goal)
    return str(board_from_argument(argument, puzzle, None).board)


def boards_in_batch(
    file: BufferedReader, puzzle: str | None, goal: str | None, method: str = DEFAULT_METHOD
) -> Iterator[tuple[int, Board[Any] | InputError, list[str]]]:
    """Each line's number, its board or its fault, and the warnings that are new with it."""
    warnings: list[str] = []
    for line, board in parse_batch(
        file, puzzle_meant(puzzle, goal=goal, method=method), goal, warnings.append
    ):
        if isinstance(board, InputError):
            board = InputError(_in_flags(str(board)))
        yield line, board, list(map(_in_flags, warnings))
        warnings.clear()


def _names_file(argument: str) -> bool:
    is_there = argument == STANDARD_INPUT or os.path.lexists(argument)
    return is_there or bool(_FILE_NAME.fullmatch(argument))


def _board_from_text(argument: str, options: _Options) -> GivenBoard:
    try:
        given = _parse(argument, options)
    except InputError as error:
        if _PERHAPS_A_PATH.fullmatch(argument) and not _PACKED_ROWS.fullmatch(argument):
            raise InputError(f"there is no such file: {argument}") from error
        raise
    if options.meant is None and (doubt := _mistyped_file(argument)):
        reading = f"so the word itself was read as a {given.board.puzzle} puzzle"
        given.warnings.append(f"there is no file named {argument}{doubt}{reading}")
    return given


def _mistyped_file(word: str) -> str:
    """What to add to "there is no such file", if a bare word may have been meant as one."""
    if not word.isalnum() or not word[0].isalpha():
        return ""
    try:
        names = {path.stem.lower(): path.name for path in Path().iterdir() if path.is_file()}
    except OSError:
        names = {}
    for stem in get_close_matches(word.lower(), names, n=1, cutoff=0.75):
        return f" (did you mean {names[stem]}?), "
    return ", " if _LIKE_A_FILE_NAME.search(word) else ""


def _board_from_file(file: BufferedReader, name: str, options: _Options) -> GivenBoard:
    start = file.read(MOST_TEXT_BYTES + 1)
    if not start:
        raise InputError(f"{name} is empty")
    refuse_report(name, start)
    if picture_format(start) or Path(name).suffix.lower() in PICTURE_SUFFIXES:
        from exabot.vision.pictures import read_picture

        image = read_picture(file, name, start)
        # OpenCV is loaded only now, so that a bad picture is refused at once.
        from exabot.puzzles.recognition import recognize_image

        observation = recognize_image(image, options.meant)
        return GivenBoard(with_goal(observation.board, options.goal), [], image, observation)
    try:
        return _parse(start, options)
    except NotTextError as error:
        raise InputError(f"{name} is neither text nor a {FORMAT_NAMES} picture") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _parse(text: str | bytes, options: _Options) -> GivenBoard:
    warnings: list[str] = []
    try:
        board = parse_board(text, options.meant, options.goal, on_warning=warnings.append)
    except InputError as error:
        raise type(error)(_in_flags(_misfit(text, options) + str(error))) from error
    return GivenBoard(board, list(map(_in_flags, warnings)))


def _misfit(text: str | bytes, options: _Options) -> str:
    """The start of a message, if the text is a good board of a puzzle that an option rules out."""
    try:
        puzzle = parse_board(text, options.puzzle).puzzle
    except InputError:
        return ""
    try:
        puzzle_meant(puzzle, goal=options.goal, method=options.method)
    except InputError as error:
        return f"{error}. And it is no {options.meant} board: "
    return ""


def _in_flags(message: str) -> str:
    """The library's advice, as it is followed on the command line."""
    message = message.replace(AS_BATCH, "for one board a line, use --batch")
    return CHOICE.sub(r"--puzzle \1", message)
