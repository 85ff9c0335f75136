"""The forms of a pancake stack: a row of sizes, a column of them, or a word."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from more_itertools import consecutive_groups

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.text.lines import (
    UNDECODED,
    Line,
    all_words,
    is_number,
    is_permutation,
    is_set_apart,
    number,
    separators_of,
)
from exabot_solver.text.readings import UNCHECKED, Reading, Text, each, shown

_COMMA_NUMBER = re.compile(r"[-+]?\d+((\.\d{3})*,\d+|(,\d{3})+(\.\d+)?)")
_TIGHT_COMMA = re.compile(r",(\d|\s*,)")
_EMPTY_FIELD = re.compile(r"\d\s*,\s*,[\s,]*\d")
_BURNT_WORD = re.compile(r"[-+]{2,}|(\d[bw]){2,}")
_BURNT = "burnt pancakes, which must all end the same side up, are another puzzle"
_SEVERAL = Choice("several stacks", batch=True)
_KINDS = {1: "stacks of 1 to n", 0: "stacks of 0 to n - 1"}
_MIN_CHECKED_PANCAKES = 3
"""For anything to be left out beside a stack. Two numbers are 1 and 2 by chance too often."""


def _whole(text: Text) -> Reading | None:
    """Every word is a pancake."""
    rows = text.rows
    if len(rows) == 1:
        return _reading(rows, text, "delete the title" if text.title else "put brackets round it")
    if not _is_column(text):
        raise ChoiceError(
            f"line {rows[1].number}: a stack is one row, or one number a line", [_SEVERAL]
        )
    if _is_counted(rows) and is_permutation(all_words(rows[1:]), [1]):
        return None
    reading = _reading(rows, text, "write it on one line")
    if rows[0].words == ["0"]:
        header = Choice("a header, as pandas writes", "leave it out")
        pancake = Choice("a pancake", "write the stack on one line")
        raise ChoiceError(f"line {rows[0].number}: the 0 could be two things", [header, pancake])
    if not text.is_meant:
        stack = Choice("a stack", puzzle=Pancakes.puzzle)
        raise ChoiceError("one number a line could be one board or many", [stack, _SEVERAL])
    return reading


def _below_count(text: Text) -> Reading | None:
    """A number on a row of its own says how many pancakes follow."""
    count, *rows = text.rows
    if count.lone_number is None or not rows:
        return None
    if len(rows) == 1 and (len(rows[0].words) > 1 or rows[0].words[0].isalpha()):
        reading = _reading(rows, text)
        if (height := len(reading.board.stack)) != count.lone_number:
            raise count.fault(f"{count.lone_number} is not the count of the {height} that follow")
        return reading
    # `3 2 1 4` is whole, though three pancakes follow its 3.
    if not (_is_column(text) and _is_counted(text.rows)) or is_permutation(all_words(text.rows)):
        return None
    if not (text.is_meant or is_permutation(all_words(rows), [1])):
        return None
    return _reading(rows, text, "leave out the count")


def _after_number(text: Text) -> Reading | None:
    """`4 2 4 1 3` may start with its count. Below a header, `0 3 1 2` may start with its index."""
    row = text.rows[0]
    first, *sizes = row.words
    if len(text.rows) > 1 or number(first) not in (0, len(sizes)):
        return None
    if len(sizes) < _MIN_CHECKED_PANCAKES or not is_permutation(sizes, [1]):
        return None
    if number(first) == 0 and text.title:
        return Reading(None, f"an index and the stack {shown([sizes])}", "leave out the index")
    if number(first) != len(sizes) or row.text.lstrip().startswith(("[", "(")):
        return None
    meaning = f"a count and the stack {shown([sizes])}"
    return Reading(None, meaning, "put the count on a line of its own")


FORMS = (_below_count, _whole, _after_number)


def read_json(record: Mapping[str, Any]) -> Pancakes:
    return Pancakes(each(record["stack"], _pancake))


def _pancake(value: object) -> object:
    # Only NaN differs from itself.
    if value is None or isinstance(value, bool | list | dict) or value != value:
        raise InputError(f"{quoted(value)} is not a pancake: write numbers or letters")
    return value


def _is_counted(rows: Sequence[Line]) -> bool:
    return rows[0].lone_number == len(rows) - 1


def _is_column(text: Text) -> bool:
    """Whether each line has one word. Raises if empty lines part them into several columns."""
    if len(text.rows) > len(text.lines) or any(len(row.words) > 1 for row in text.rows):
        return False
    groups = (list(group) for group in consecutive_groups(row.number for row in text.rows))
    if len(columns := [group for group in groups if len(group) > 1]) > 1:
        one = Choice("one stack", "leave no gap in it")
        raise ChoiceError(f"line {columns[1][0]}: a second column starts here", [_SEVERAL, one])
    return True


def _reading(rows: Sequence[Line], text: Text, edit: str = "") -> Reading:
    words = all_words(rows)
    # `312` is a word of three pancakes, but `-3` and `2.5` are one each.
    if len(words) == 1 and (words[0].isalnum() or not is_number(words[0])):
        sizes = _characters(rows[0], text)
    elif all(len(word) == 1 and word.isalpha() for word in words):
        sizes = _letters(words, rows[0])
    else:
        _check_signs(words, rows[0])
        sizes = [_size(word, row) for row in rows for word in row.words]
        _check_commas(rows[0])
    _check_nothing_is_extra(sizes, rows[0], text)
    return Reading(Pancakes(sizes), f"the stack {shown([sizes])}", edit, kind=_kind(sizes))


def _kind(sizes: Sequence[Any]) -> str:
    different = {*sizes}
    start = 0 if 0 in different else 1
    is_each_once = len(sizes) > 1 and different == {*range(start, start + len(sizes))}
    return _KINDS[start] if is_each_once else UNCHECKED


def _checks_itself(sizes: Sequence[Any]) -> bool:
    return len(sizes) >= _MIN_CHECKED_PANCAKES and _kind(sizes) != UNCHECKED


def _check_nothing_is_extra(sizes: Sequence[Any], row: Line, text: Text) -> None:
    """Any numbers make a stack, so only one that checks itself may be more than a plain list."""
    if text.title and not _checks_itself(sizes):
        raise row.fault(
            "only a stack of three or more, with each of 1 to n once, may have a title; "
            "delete the title, or make it a comment with '#'"
        )
    before, *between, _ = separators_of(row.text)
    is_plain = len({*between}) < 2 and not {*before} & {*",;\t"}
    if is_plain:
        return
    if not _checks_itself(sizes):
        raise row.fault("a field is empty, or some numbers are set apart and may be no pancakes")
    if is_set_apart(between) and _checks_itself(sizes[1:]):
        raise row.word_fault(row.words[0], "could be a pancake or an index; give the stack alone")
    if is_set_apart(between[::-1]) and _checks_itself(sizes[:-1]):
        raise row.word_fault(row.words[-1], "could be a pancake or an answer; give the stack alone")


def _size(word: str, row: Line) -> int | float:
    size = number(word)
    if size is None:
        raise row.word_fault(word, "is not a number or a card; a stack is numbers, or one word")
    return size


def _characters(row: Line, text: Text) -> Sequence[Any]:
    word = row.words[0]
    if _BURNT_WORD.fullmatch(word):
        raise row.word_fault(word, f"gives each pancake a side; {_BURNT}")
    if not (word.isalnum() or text.is_meant):
        raise row.word_fault(word, "is not a board, nor a word of letters and digits")
    if set(word) & {".", "/", "\\", UNDECODED} or not word.isprintable():
        raise row.word_fault(word, "is not a word of pancakes")
    return list(map(int, word)) if word.isdecimal() else _letters(word, row)


def _letters(letters: Sequence[str], row: Line) -> Sequence[str]:
    written = "".join(filter(str.isalpha, row.text))
    if len(written) == len(letters) and written not in (
        written.lower(),
        written.upper(),
        written.title(),
    ):
        choices = [
            Choice("letters of either case alike", "write them in one case"),
            Choice("capitals before small letters", 'write JSON: {"stack": ["a", "B"]}'),
        ]
        raise ChoiceError(f"line {row.number}: {quoted(written)} mixes cases", choices)
    return letters


def _check_signs(words: Sequence[str], row: Line) -> None:
    is_signed = len(words) > 1 and any(word != word.strip("+-") for word in words)
    if is_signed and is_permutation([word.strip("+-") for word in words], [1]):
        sizes = Choice("sizes below zero", 'write JSON: {"stack": [3, -1, 2]}')
        raise ChoiceError(f"line {row.number}: these are 1 to n with signs; {_BURNT}", [sizes])


def _check_commas(row: Line) -> None:
    """`1,5 2,5` may be two pancakes or four, and `1,,2` may have lost one."""
    if not _TIGHT_COMMA.search(row.text):
        return
    if _EMPTY_FIELD.search(row.text):
        raise row.fault("a field is empty; fill it in or leave it out, or write _ for a blank tile")
    pieces = [piece.strip(",") for piece in re.split(r"""[\s;"'\[\]()]""", row.text)]
    doubtful = list(filter(_COMMA_NUMBER.fullmatch, pieces))
    if doubtful and sum(map(bool, pieces)) > 1:
        raise row.word_fault(
            doubtful[0],
            "could be one number or several; write a decimal point, or a space after the comma",
        )
