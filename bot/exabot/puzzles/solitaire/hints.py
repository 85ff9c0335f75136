"""Which moves keep the win, and which lose it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from exabot.puzzles.frontend import Hint
from exabot.puzzles.solitaire.wording import describe_cards
from exabot.terminal.console import count
from exabot_solver import CardMove, Solitaire
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.solitaire.advice import Advice, advise
from exabot_solver.solitaire.rules import CELL, pile_name


def hint(board: Solitaire, timeout: float | None, on_progress: Callable[[Progress], None]) -> Hint:
    seconds = math.inf if timeout is None else timeout
    advice = advise(board, Budget(seconds, on_progress=on_progress))
    text = _other_moves(advice) if advice.solution.moves else ""
    return Hint(advice.solution, _advice_json(advice), text)


def _advice_json(advice: Advice) -> dict[str, Any]:
    return {
        "safe": [move.to_json() | {"length": length} for move, length in advice.safe.items()],
        "losing": [move.to_json() for move in advice.losing],
        "undecided": [move.to_json() for move in advice.undecided],
    }


def _other_moves(advice: Advice) -> str:
    """The moves that lose are named, and the rest only counted."""
    others = len(advice.safe.keys() - {advice.solution.moves[0]})
    undecided = len(set(advice.undecided) - {advice.solution.moves[0]})
    if not advice.losing and not undecided:
        return "No move loses."
    if not others and not undecided:
        return "Every other move loses."
    lines = ["Moves that lose:", *_by_cards(advice.losing)] if advice.losing else []
    if others:
        lines.append(f"{count(others, 'other move')} would keep the win too.")
    if undecided:
        lines.append(f"{count(undecided, 'move')} could not be judged in time.")
    return "\n".join(lines)


def _by_cards(moves: Iterable[CardMove]) -> list[str]:
    """One line for all the places that the same cards can go."""
    targets = defaultdict(list)
    for move in moves:
        targets[move.source, move.cards].append(move.target)
    return [
        f"  {describe_cards(cards)} from {pile_name(source)} to {_any_of(piles)}"
        for (source, cards), piles in targets.items()
    ]


def _any_of(piles: list[int]) -> str:
    """Such as `column 2, 5 or the cell`."""
    first, *rest = sorted(piles)
    *others, last = pile_name(first), *(pile_name(CELL) if p == CELL else str(p + 1) for p in rest)
    return f"{', '.join(others)} or {last}" if others else last
