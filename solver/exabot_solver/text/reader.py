"""Tell which puzzle a text holds and where its board starts, and hand it to that reader."""

import io
import re
from collections.abc import Iterator, Sequence

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.sliding.goals import Goal
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.text.cards import CARD_SPELLINGS, belongs_to_solitaire, read_solitaire
from exabot_solver.text.decoding import decode, stream_lines
from exabot_solver.text.lines import Line, count_title_lines, quoted, split_lines
from exabot_solver.text.numbers import (
    belongs_to_grid,
    is_number,
    read_numbers,
    read_pancakes,
    read_sliding,
)
from exabot_solver.text.records import read_record

ParsedBoard = Solitaire | Sliding | Pancakes

_PUZZLES = (Solitaire.puzzle, Sliding.puzzle, Pancakes.puzzle)
_MOST_TOKENS = 10_000
_JSON_START = re.compile(r"""^[ \t\ufeff]*(\{\s*["'][^"'\n]*["']\s*:)""", re.MULTILINE)
_NAMES_A_STACK = re.compile("pancake|stack", re.IGNORECASE)


def parse_board(
    text: str | bytes, puzzle: str | None = None, goal: Goal = "blank-last"
) -> ParsedBoard:
    """Read one board, or raise an `InputError` that names the fault.

    Without `puzzle`, card names make a solitaire, a grid of numbers a sliding board with the
    given goal, and a single line a pancake stack.
    """
    _check_puzzle(puzzle)
    Sliding([[1, 2], [3, 0]], goal)
    board = _parse(text, 1, puzzle, goal)
    if board is None:
        raise InputError("there is no board: the text is empty, or only comments")
    return board


def parse_batch(
    file: io.BufferedReader, puzzle: str | None = None, goal: Goal = "blank-last"
) -> Iterator[tuple[int, ParsedBoard | InputError]]:
    """Each line's number with its board or its fault, skipping comments and empty lines."""
    _check_puzzle(puzzle)
    for number, line in enumerate(stream_lines(file), 1):
        try:
            board = _parse(line, number, puzzle, goal)
        except InputError as error:
            yield number, error
        else:
            if board is not None:
                yield number, board


def _check_puzzle(puzzle: str | None) -> None:
    if puzzle not in (None, *_PUZZLES):
        raise InputError(f"the puzzle is one of {', '.join(_PUZZLES)}, not {quoted(puzzle)}")


def _parse(raw: str | bytes, number: int, puzzle: str | None, goal: Goal) -> ParsedBoard | None:
    text = decode(raw)
    if record := _JSON_START.search(text):
        above, rest = text[: record.start(1)], text[record.start(1) :]
        _check_is_title(split_lines(above, number))
        return read_record(rest, number + above.count("\n"), puzzle, goal)
    if not (lines := split_lines(text, number)):
        return None
    if sum(len(line.tokens) for line in lines[: _MOST_TOKENS + 1]) > _MOST_TOKENS:
        raise InputError(
            f"the text is too long: no board has over {_MOST_TOKENS:,} numbers or cards; "
            "for one board a line, use --batch"
        )

    puzzle = puzzle or (Solitaire.puzzle if _names_cards(lines) else None)
    belongs = belongs_to_solitaire if puzzle == Solitaire.puzzle else belongs_to_grid
    start = count_title_lines(lines, belongs)
    try:
        board = _read(lines[start:], puzzle, goal)
    except InputError as error:
        if not start:
            raise
        raise InputError(f"{error} ({_title_note(lines[:start])})") from error
    if start and isinstance(board, Pancakes) and isinstance(board.stack[0], str):
        _check_not_a_word(lines[start - 1])
    return board


def _read(lines: Sequence[Line], puzzle: str | None, goal: Goal) -> ParsedBoard:
    match puzzle:
        case Solitaire.puzzle:
            return read_solitaire(lines)
        case Sliding.puzzle:
            return read_sliding(lines, goal)
        case Pancakes.puzzle:
            return read_pancakes(lines)
    return read_numbers(lines, goal)


def _names_cards(lines: Sequence[Line]) -> bool:
    tokens = [part for line in lines for token in line.tokens for part in token.split("/")]
    cards = [token for token in tokens if token in CARD_SPELLINGS]
    # `c a b` and `hearts` are pancakes, though some of their tokens could be cards.
    is_plain = any(not card.isalpha() for card in cards) or len(cards) == len(tokens) > 1
    return is_plain and len(cards) > sum(map(is_number, tokens))


def _title_note(title: Sequence[Line]) -> str:
    first, last = title[0].number, title[-1].number
    if first == last:
        return f"line {first}, {quoted(title[0].text.strip())}, was taken for a title"
    return f"lines {first} to {last} were taken for a title"


def _check_is_title(lines: Sequence[Line]) -> None:
    def belongs(token: str) -> bool:
        return belongs_to_grid(token) or belongs_to_solitaire(token)

    count = count_title_lines([*lines, Line(0, "")], belongs)
    if count < len(lines):
        raise lines[count].fault("this stands above the JSON, but is no title; give one board")


def _check_not_a_word(title: Line) -> None:
    """A word above a word may be a title, or a stack of its own."""
    if title.text.strip().isalnum() and not _NAMES_A_STACK.search(title.text):
        raise title.token_fault(
            title.text.strip(),
            "could be a title or a stack; put '#' before a title, or use --batch for many stacks",
        )
