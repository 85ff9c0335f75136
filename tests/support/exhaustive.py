"""Slow and obviously right: the yardstick for the searches."""

import math

from exabot_solver.search import Budget


def true_distances(won_board, farthest=math.inf):
    """Each board's distance from the won one by the plain rules, whose moves can all be undone."""
    distances, layer = {won_board: 0}, [won_board]
    while layer and (distance := distances[layer[0]] + 1) <= farthest:
        reached = (board.apply(move) for board in layer for move in board.legal_moves())
        layer = [board for board in dict.fromkeys(reached) if board not in distances]
        distances.update(dict.fromkeys(layer, distance))
    return distances


def wins(board, moves):
    for move in moves:
        board = board.apply(move)
    return board.won


class CountedBudget(Budget):
    """A deadline that strikes at a given report, however fast the machine is."""

    def __init__(self, reports):
        self.reports = []
        self._allowed = reports
        super().__init__(seconds=1e9, on_progress=self.reports.append)

    @property
    def seconds_left(self):
        return 1e9 if len(self.reports) < self._allowed else 0.0
