"""One board from what a user hands over: a text, its JSON, a list or an array."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.batch import boards_in
from exabot_solver.board_text import Passage, read_board, read_record, readings_of
from exabot_solver.errors import Choice, ChoiceError, InputError
from exabot_solver.puzzles import (
    CATCH_ALL,
    DEFAULT_METHOD,
    PUZZLES,
    KnownBoard,
    puzzle_meant,
    with_goal,
)
from exabot_solver.text.lines import decode
from exabot_solver.text.readings import SEVERAL

Written = str | bytes | Mapping[str, Any] | list[Any] | tuple[Any, ...] | NDArray[Any]


def parse_board(
    text: Written, puzzle: str | None = None, goal: Any = None, *, method: str = DEFAULT_METHOD
) -> KnownBoard:
    """Read one board, or raise an `InputError` that names the fault.

    A `goal` replaces the one in the text, and says which puzzle is meant. A `method` that only one
    puzzle has says so too, unless the text is plainly another puzzle's.
    """
    meant = puzzle_meant(puzzle, goal=goal, method=method)
    if isinstance(text, Mapping):
        return with_goal(read_record(text, meant), goal)
    if isinstance(text, list | tuple | np.ndarray):
        items = _without_arrays(text)
        # As text, `[312]` would be three pancakes, and `[3, -1, 2]` burnt ones.
        is_sizes = isinstance(items, list) and all(type(item) in (int, float) for item in items)
        if is_sizes and (meant == CATCH_ALL or len(items) == 1):
            return read_record({PUZZLES[CATCH_ALL].json_key: items}, meant)
        text = repr(items)
    if not isinstance(text, str | bytes | bytearray):
        kinds = "str, bytes, a dict, a list or an array"
        raise TypeError(f"a board is read from {kinds}, not {type(text).__name__}")

    text = decode(text)
    if meant and not puzzle and goal is None:
        try:
            puzzle_meant(_only_puzzle(text), method=method)
        except InputError as misfit:
            raise ChoiceError(str(misfit), [Choice(f"a {meant} board", puzzle=meant)]) from None
    try:
        return with_goal(read_board(Passage(1, text), meant), goal)
    except InputError:
        _refuse_batch(text, meant)
        if goal is not None:
            puzzle_meant(_only_puzzle(text), goal=goal)
        raise


def _without_arrays(value: Any) -> Any:
    """The value as plain lists and numbers."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(map(_without_arrays, value)) if isinstance(value, list | tuple) else value


def _only_puzzle(text: str) -> str | None:
    """The puzzle that the text is with no option given, if there is no doubt of it."""
    puzzles = {reading.puzzle for reading in readings_of(text, None)}
    return puzzles.pop() if len(puzzles) == 1 else None


def _refuse_batch(text: str, meant: str | None) -> None:
    """A text that is no board may be a batch, which is then the fault to name."""
    if not (boards := boards_in(text, meant)) or readings_of(text, meant):
        return
    if len(boards) == 2:
        goal = Choice("a start and its goal", "write 'goal:' before the second")
        has_goals = PUZZLES[boards[0].puzzle].with_goal
        raise ChoiceError("the text holds 2 boards", [SEVERAL, goal] if has_goals else [SEVERAL])
    raise ChoiceError("the text is a list of boards", [SEVERAL])
