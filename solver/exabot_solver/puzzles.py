"""The one table of puzzles, and which of them a board or an option means."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING, Any

from exabot_solver.board import AnyBoard
from exabot_solver.errors import InputError, quoted
from exabot_solver.pancake import text as pancake
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.search.budget import Budget
from exabot_solver.sliding import text as sliding
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire import text as solitaire
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.solution import Solution
from exabot_solver.text.lines import is_number
from exabot_solver.text.readings import Form, Text

if TYPE_CHECKING:
    from exabot_solver.search.state_graph import StateGraph

KnownBoard = Solitaire | Sliding | Pancakes
Method = Callable[[Any, Budget], Solution[Any]]
DEFAULT_METHOD = "auto"


def _wins(board: Any, moves: Iterable[Any]) -> bool:
    return bool(reduce(lambda position, move: position.apply(move), moves, board).won)


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """How one puzzle's boards are read and solved."""

    board_type: Any
    solving: str
    """The module that holds its `METHODS` by name, one of them the `DEFAULT_METHOD`."""
    graph: str | None = None
    """The module whose `GRAPH` has its heuristics. Without one, searches use the plain rules."""
    wins: Callable[[Any, Iterable[Any]], bool] = _wins
    """Replays a plan through the plain rules."""
    json_key: str
    """The field that holds the board in its JSON."""
    read_json: Callable[[Mapping[str, Any]], Any]
    forms: Sequence[Form]
    """The ways in which it is written. Where none gives a board, the first fault is reported."""
    is_piece: Callable[[str], bool]
    """Whether a word could be part of a board. A line of such words is no title."""
    claims: Callable[[Text], bool] = lambda _: False
    """Whether a text has marks that only this puzzle has, so that no other may read it."""
    setting: re.Pattern[str] | None = None
    """Finds a size, a goal or the like. A line with one is no title."""
    with_goal: Callable[[Any, Any], Any] | None = None
    check_goal: Callable[[Any], None] = lambda _: None
    """Refuses a goal that no board could have."""

    @property
    def name(self) -> str:
        return str(self.board_type.puzzle)

    def methods(self) -> Mapping[str, Method]:
        """Loaded on first use, so that no puzzle waits for the searches of another."""
        methods: Mapping[str, Method] = import_module(self.solving).METHODS
        return methods

    def graph_type(self) -> "type[StateGraph]":
        from exabot_solver.search.state_graph import StateGraph

        return import_module(self.graph).GRAPH if self.graph else StateGraph


PUZZLES = {
    Solitaire.puzzle: Puzzle(
        board_type=Solitaire,
        solving="exabot_solver.solitaire.solving",
        graph="exabot_solver.solitaire.graph",
        json_key="columns",
        read_json=solitaire.read_json,
        forms=solitaire.FORMS,
        is_piece=solitaire.is_piece,
        claims=solitaire.claims,
        setting=solitaire.CELL_LABEL,
    ),
    Sliding.puzzle: Puzzle(
        board_type=Sliding,
        solving="exabot_solver.sliding.solving",
        graph="exabot_solver.sliding.graph",
        wins=lambda board, moves: board.apply_all(moves).won,
        json_key="rows",
        read_json=sliding.read_json,
        forms=sliding.FORMS,
        is_piece=sliding.is_piece,
        claims=sliding.claims,
        setting=sliding.SETTING,
        with_goal=lambda board, goal: Sliding(board.rows, goal),
        check_goal=sliding.check_goal,
    ),
    Pancakes.puzzle: Puzzle(
        board_type=Pancakes,
        solving="exabot_solver.pancake.solving",
        graph="exabot_solver.pancake.graph",
        json_key="stack",
        read_json=pancake.read_json,
        forms=pancake.FORMS,
        is_piece=is_number,
    ),
}
CATCH_ALL = Pancakes.puzzle
"""Any row of numbers is a board of this puzzle, even one that is another's, mistyped."""


def puzzle_named(name: str) -> Puzzle:
    if name not in PUZZLES:
        raise InputError(f"the puzzle is one of {', '.join(PUZZLES)}, not {quoted(name)}")
    return PUZZLES[name]


def puzzle_of(board: object) -> Puzzle:
    for puzzle in PUZZLES.values():
        if isinstance(board, puzzle.board_type):
            return puzzle
    kinds = ", ".join(puzzle.board_type.__name__ for puzzle in PUZZLES.values())
    raise TypeError(f"a board is a {kinds}, or its text or JSON; not {type(board).__name__}")


def puzzle_meant(name: str | None, *, goal: Any = None, method: str = DEFAULT_METHOD) -> str | None:
    """The one puzzle that the options fit, or None if several do. Refuses options at odds."""
    puzzles = list(PUZZLES.values()) if name is None else [puzzle_named(name)]
    if goal is not None:
        puzzles = [puzzle for puzzle in puzzles if puzzle.with_goal]
        if not puzzles:
            raise InputError(f"a {name} board has no choice of goals")
        puzzles[0].check_goal(goal)
    if method != DEFAULT_METHOD:
        from exabot_solver.search.textbook import SEARCHES, method_name

        wanted = method_name(method)
        fitting = [puzzle for puzzle in puzzles if wanted in SEARCHES or wanted in puzzle.methods()]
        if not fitting:
            own = dict.fromkeys(known for puzzle in puzzles for known in puzzle.methods())
            board = f"a {puzzles[0].name} board" if len(puzzles) == 1 else "any board"
            raise InputError(
                f"the method {quoted(method)} does not fit {board}; "
                f"choose from: {', '.join([*own, *SEARCHES])}"
            )
        puzzles = fitting
    return puzzles[0].name if len(puzzles) == 1 else None


def with_goal(board: AnyBoard, goal: Any) -> AnyBoard:
    """The same position with that goal. None leaves it the goal that it has."""
    if goal is None:
        return board
    puzzle = puzzle_of(board)
    if puzzle.with_goal is None:
        raise InputError(f"a {puzzle.name} board has no choice of goals")
    aimed: AnyBoard = puzzle.with_goal(board, goal)
    return aimed
