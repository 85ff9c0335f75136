"""Pancake stacks from a row of sizes, a column of them, or a word."""

import re
from collections.abc import Sequence

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.text.advice import AS_BATCH, NO_GRID, choose
from exabot_solver.text.decoding import UNDECODED
from exabot_solver.text.lines import Line, Text, split_rows
from exabot_solver.text.numbers import (
    is_counted_row,
    is_number,
    is_permutation,
    number,
    whole_number,
)

_COMMA_NUMBER = re.compile(r"[-+]?\d+((\.\d{3})*,\d+|(,\d{3})+(\.\d+)?)")
_PATH_SIGNS = {".", "/", "\\"}
_PLAIN_CASES = (str.lower, str.upper, str.title)
_NAMES_A_STACK = re.compile("pancake|stack", re.IGNORECASE)
_BURNT_WORD = re.compile(r"[-+]{2,}|(\d[bw]){2,}")
_BURNT = "burnt pancakes, which must all end the same side up, are another puzzle"
_COUNT_OR_PANCAKE = (
    "the first number could be a count, but was read as a pancake; "
    "if it is a count, put it alone on a line above the stack, and the stack on one line"
)


def read_pancakes(text: Text) -> Pancakes:
    rows = split_rows(text.lines)
    if is_counted_row(rows):
        return _row(rows[1], text)
    return _row(rows[0], text) if len(rows) == 1 else _column(rows, text)


def _row(row: Line, text: Text) -> Pancakes:
    first, *rest = row.tokens
    # `312` is a word of three pancakes, but `-3` and `2.5` are one each.
    if not rest and (first.isalnum() or not is_number(first)):
        return _word(first, row, text)
    _check_commas(row)
    if whole_number(first) == len(rest) > 2 and is_permutation(rest, start=1):
        text.warnings.append(_COUNT_OR_PANCAKE)
    return _stack([(token, row) for token in row.tokens], text)


def _column(rows: Sequence[Line], text: Text) -> Pancakes:
    tokens = [(token, row) for row in rows for token in row.tokens]
    if len(tokens) > len(rows) or len(rows) > len(text.lines):
        raise rows[1].fault(f"a stack is one row, or one number a line; {AS_BATCH}")
    first, *rest = (token for token, _ in tokens)
    may_be_count = whole_number(first) == len(rest)
    if may_be_count and is_permutation(rest, start=1):
        return _stack(tokens[1:], text)
    if not text.puzzle_given:
        raise InputError(NO_GRID)
    if may_be_count:
        text.warnings.append(_COUNT_OR_PANCAKE)
    return _stack(tokens, text)


def _stack(tokens: Sequence[tuple[str, Line]], text: Text) -> Pancakes:
    names = [token for token, _ in tokens]
    if all(len(name) == 1 and name.isalpha() for name in names):
        _check_title(text)
        return Pancakes(names)
    stack = Pancakes(_size(token, row) for token, row in tokens)
    if _looks_burnt(names):
        text.warnings.append(
            f"signs were read as part of the sizes, so that -2 is smaller than +1; {_BURNT}"
        )
    return stack


def _looks_burnt(sizes: Sequence[str]) -> bool:
    signs = {size[0] for size in sizes}
    is_numbered = is_permutation([size.lstrip("+-") for size in sizes], start=1)
    return len(sizes) > 1 and ("+" in signs or ("-" in signs and is_numbered))


def _size(token: str, line: Line) -> int | float:
    if not token.strip("_."):
        advice = f"for a sliding board, add {choose('sliding')}"
        raise line.token_fault(token, f"is no pancake; {advice}")
    if not is_number(token):
        raise line.token_fault(token, "is not a number or a card; a stack is numbers, or one word")
    return number(token)


def _word(word: str, line: Line, text: Text) -> Pancakes:
    if not (word.isalnum() or text.puzzle_given):
        raise line.token_fault(word, "is not a board, nor a word of letters and digits")
    if _PATH_SIGNS & set(word) or not word.isprintable() or UNDECODED in word:
        raise line.token_fault(word, "is not a word of pancakes")
    if word.isdecimal():
        return Pancakes(map(int, word))
    _check_title(text)
    if _BURNT_WORD.fullmatch(word):
        text.warnings.append(f"each sign was read as a pancake of its own; {_BURNT}")
    if word.isalpha() and not any(case(line.text) == line.text for case in _PLAIN_CASES):
        text.warnings.append(
            'capitals were read as small letters; to tell them apart, write {"stack": ["a", "B"]}'
        )
    return Pancakes(word)


def _check_title(text: Text) -> None:
    """A word above a word may be a title, or a stack of its own."""
    above = text.title[-1].text.strip() if text.title else ""
    if above.isalnum() and not _NAMES_A_STACK.search(above):
        raise text.title[-1].token_fault(
            above, f"could be a title or a stack; put '#' before a title, or, {AS_BATCH}"
        )


def _check_commas(line: Line) -> None:
    """`1,5 2,5` may be two pancakes or four."""
    pieces = [piece.strip(",") for piece in re.split(r"""[\s;"'\[\]()]""", line.text)]
    doubtful = list(filter(_COMMA_NUMBER.fullmatch, pieces))
    if doubtful and sum(map(bool, pieces)) > 1:
        raise line.token_fault(
            doubtful[0],
            "could be one number or several; write a decimal point, or a space after the comma",
        )
