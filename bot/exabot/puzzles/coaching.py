"""What a coach tells a player: how the last move went, and what to do next. It needs no screen."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Literal

from exabot.puzzles import frontend_of
from exabot.terminal.console import count
from exabot_solver import Solution

_MOST_BOARDS_TRIED = 1500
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
        return f"{'Best' if solution.optimal else 'Next'}: {move}. {len(solution.moves):,} to go."
    return {
        "solved": "The game is won.",
        "unsolvable": "It cannot be won.",
        "unknown": "No way to win was found in time.",
    }[solution.status]


def moves_between(start: Any, end: Any) -> tuple[Any, ...]:
    """The fewest moves from one board to the other, or none if they are far apart."""
    paths: dict[Any, tuple[Any, ...]] = {start: ()}
    queue = deque([start])
    while queue and end not in paths and len(paths) < _MOST_BOARDS_TRIED:
        board = queue.popleft()
        for move in board.legal_moves():
            if (after := board.apply(move)) not in paths:
                paths[after] = (*paths[board], move)
                queue.append(after)
    return paths.get(end, ())
