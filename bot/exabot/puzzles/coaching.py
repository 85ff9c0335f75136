"""What a coach tells a player: how the last move went, and what to do next. It needs no screen."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Literal

from exabot.puzzles import frontend_of
from exabot.terminal.console import count
from exabot_solver import Solution
from exabot_solver.board import replay

_MOST_MOVES = 8
"""More than anyone makes between two looks."""
_MOST_BOARDS = 1500
"""Enough for any two moves of the solitaire, or for a whole row of sliding tiles."""


@dataclass(frozen=True)
class Verdict:
    """What the moves played from a board did to its shortest win."""

    kind: Literal["shortest", "longer", "losing"]
    board: Any
    played: tuple[Any, ...]
    best: Any
    """The move that the coach would have made."""
    extra_moves: int = 0
    is_proved: bool = True
    """False if the plans that were compared may not be the shortest."""

    def words(self, numbered: bool = True) -> str:
        if self.kind == "shortest":
            return "Still the shortest." if self.is_proved else "Still the shortest known."
        if self.kind == "longer":
            about = "" if self.is_proved else "about "
            return f"Longer by {about}{count(self.extra_moves, 'move')}."
        name = frontend_of(self.board).name_move
        fault = "your last moves"
        if len(self.played) == 1:
            fault = name(self.board, self.played[0], numbered)
        best = name(self.board, self.best, numbered)
        return f"Lost by {fault}. {best[0].upper()}{best[1:]} would have won."


def judge(
    board: Any, before: Solution[Any], played: tuple[Any, ...], after: Solution[Any]
) -> Verdict | None:
    """Compare the board's solution with the one after the moves played.

    There is no verdict if the game was lost already, or if either search ran out of time.
    """
    if not played or not before.moves or after.status == "unknown":
        return None
    if after.status == "unsolvable":
        return Verdict("losing", board, played, before.moves[0])
    extra = max(0, len(played) + len(after.moves) - len(before.moves))
    kind: Literal["shortest", "longer"] = "longer" if extra else "shortest"
    return Verdict(kind, board, played, before.moves[0], extra, before.optimal and after.optimal)


def advice(board: Any, solution: Solution[Any], numbered: bool = True) -> str:
    """The move to make, or why there is none."""
    if solution.moves:
        move = frontend_of(board).name_move(board, solution.moves[0], numbered)
        left = count(len(solution.moves), "move")
        return f"{'Best' if solution.optimal else 'Next'}: {move} | {left} to go"
    return {
        "solved": "The game is won.",
        "unsolvable": "It cannot be won.",
        "unknown": "No way to win was found in time.",
    }[solution.status]


def moves_between(start: Any, end: Any, plan: tuple[Any, ...] = ()) -> tuple[Any, ...]:
    """The moves that led from one board to the other, or none if the boards are far apart.

    The plan's moves are the likeliest, and then the fewest. Any win counts as the win banner.
    """
    along_the_plan = (
        (plan[:made], board) for made, board in enumerate(replay(start, plan[:_MOST_MOVES]), 1)
    )
    tried = chain(along_the_plan, islice(_nearest_first(start), _MOST_BOARDS))
    return next((moves for moves, board in tried if board == end or (board.won and end.won)), ())


def _nearest_first(start: Any) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each board that can be reached, with the moves that reach it."""
    paths: dict[Any, tuple[Any, ...]] = {start: ()}
    queue = deque([start])
    while queue:
        board = queue.popleft()
        for move in [] if board.won else board.legal_moves():
            if (after := board.apply(move)) not in paths:
                paths[after] = (*paths[board], move)
                queue.append(after)
                yield paths[after], after
