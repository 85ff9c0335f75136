"""The solitaire's positions one at a time, for the textbook searches."""

from collections.abc import Sequence
from operator import attrgetter
from random import Random
from typing import Any, ClassVar, Self

from exabot_solver.board import replay
from exabot_solver.errors import InputError
from exabot_solver.search.budget import Budget
from exabot_solver.search.state_graph import SpaceGraph, SpaceState
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win
from exabot_solver.solitaire.space import PileTables, SolitaireSpace, card_moves

SHORTEST_USUAL_WIN_MOVES = 27


class SolitaireGraph(SpaceGraph):
    """Positions that differ only in the order of their columns are one state."""

    HEURISTICS: ClassVar = {"runs": lambda _graph, _budget: attrgetter("bound")}

    def __init__(self, board: Solitaire) -> None:
        self._tables = PileTables(board)
        super().__init__(SolitaireSpace(self._tables, split_runs=True))

    @classmethod
    def of_size(cls, size: str | None, goal: Any) -> Self:
        if size is not None:
            raise InputError("a solitaire deal has no choice of size; a count says how many")
        return cls(Solitaire.shuffled(Random(0)))

    def board(self, state: SpaceState) -> Solitaire:
        return Solitaire.from_piles([self._tables.piles[number] for number in state.row])

    def move(self, state: SpaceState, successor: SpaceState) -> CardMove:
        return card_moves(self.board(state), [successor.move])[0]

    def shuffled(self, chance: Random) -> Solitaire:
        return _winnable_game(chance)[0]

    def stirred(self, chance: Random, moves: int) -> Solitaire:
        """A deal, or where deals are seldom that easy, a position on the way to its win."""
        game = _winnable_game(chance)
        return game[max(0, len(game) - 1 - moves) if moves < SHORTEST_USUAL_WIN_MOVES else 0]


def _winnable_game(chance: Random) -> Sequence[Solitaire]:
    """A random deal, and the position after each move of its shortest win."""
    while True:
        deal = Solitaire.shuffled(chance)
        if moves := shortest_win(deal, Budget()).moves:
            return [deal, *replay(deal, moves)]


GRAPH = SolitaireGraph
