"""Which moves keep the win, and which lose it."""

import math
from collections.abc import Callable
from typing import Any

from exabot.puzzle import Hint
from exabot_solver import Solitaire
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.solitaire.advice import Advice, advise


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
    safe = [f"{move} (wins in {length})" for move, length in advice.safe.items()]
    groups = {
        "Moves that keep the win": safe,
        "Moves that lose": advice.losing,
        "Moves not judged in time": advice.undecided,
    }
    parts = [
        "\n  ".join([f"\n{heading}:", *map(str, moves)])
        for heading, moves in groups.items()
        if moves
    ]
    if not advice.losing and not advice.undecided:
        parts.append("\nNo move loses.")
    return "\n".join(parts)
