"""A fourth puzzle: a row of lamps to put out, where a press toggles a lamp and its neighbours."""

from dataclasses import dataclass

import numpy as np

import exabot.puzzles.frontend
from exabot_solver import Solution
from exabot_solver.puzzles import Puzzle
from exabot_solver.search import Children, Space, astar
from exabot_solver.text.readings import Reading

LIT, DARK = "@", "o"


@dataclass(frozen=True)
class Lamps:
    puzzle = "lamps"
    lit: int
    count: int

    @classmethod
    def of(cls, row):
        return cls(sum(1 << lamp for lamp, sign in enumerate(row) if sign == LIT), len(row))

    @property
    def won(self):
        return not self.lit

    def legal_moves(self):
        return list(range(self.count))

    def toggled_by(self, move):
        return (0b111 << move >> 1) % (1 << self.count)

    def apply(self, move):
        return Lamps(self.lit ^ self.toggled_by(move), self.count)

    def to_json(self):
        return {"puzzle": self.puzzle, "lamps": str(self)}

    def __str__(self):
        return "".join(LIT if self.lit >> lamp & 1 else DARK for lamp in range(self.count))


class LampSpace(Space):
    def __init__(self, board):
        self.start = np.array([board.lit])
        self._toggles = np.array([board.toggled_by(move) for move in board.legal_moves()])

    def expand(self, states, limit):
        parents, moves = np.divmod(np.arange(len(states) * len(self._toggles)), len(self._toggles))
        return Children(states[parents] ^ self._toggles[moves], parents, moves)

    def won(self, states):
        return states == 0

    def bound(self, states):
        return (np.bitwise_count(states) + 2) // 3


def fewest_presses(board, budget):
    outcome = astar(LampSpace(board), budget)
    return Solution("solved", tuple(sorted(outcome.moves)), outcome.lower_bound)


def row_of_lamps(text):
    row = text.rows[0].words[0]
    if len(text.rows) == 1 and is_lamps(row):
        return Reading(Lamps.of(row), f"the lamps {row}")
    return None


def is_lamps(word):
    return set(word) <= {LIT, DARK}


METHODS = {"auto": fewest_presses, "press": fewest_presses}
PUZZLE = Puzzle(
    board_type=Lamps,
    solving=__name__,
    json_key="lamps",
    read_json=lambda record: Lamps.of(record["lamps"]),
    forms=[row_of_lamps],
    is_piece=is_lamps,
)


class BotLamps(exabot.puzzles.frontend.Frontend):
    name = Lamps.puzzle

    def describe_move(self, board, move):
        return f"press lamp {move + 1}"


FRONTEND = BotLamps()
