"""Hold a heuristic against the true distance of every board in a small space."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from exabot_solver.api import as_board
from exabot_solver.errors import InputError
from exabot_solver.puzzles import puzzle_of
from exabot_solver.search.budget import Budget
from exabot_solver.search.state_graph import SMALL_SPACE_STATES, Heuristic, State, StateGraph

TOLERANCE_MOVES = 1e-9
"""For the rounding of sums of fractions."""


class Overestimate(NamedTuple):
    board: Any
    estimate: float
    distance: int


class Inconsistency(NamedTuple):
    """A move that lowers the estimate by more than one. With no `move`, a won board above zero."""

    board: Any
    estimate: float
    move: Any
    estimate_after: float


@dataclass(frozen=True)
class HeuristicCheck:
    """Each fault is shown on the board nearest to the goal that has it."""

    boards: int
    overestimate: Overestimate | None
    inconsistency: Inconsistency | None

    @property
    def admissible(self) -> bool:
        return self.overestimate is None

    @property
    def consistent(self) -> bool:
        return self.inconsistency is None

    def __str__(self) -> str:
        lines = [f"Checked {self.boards:,} boards.", "Admissible.", "Consistent."]
        if over := self.overestimate:
            lines[1] = (
                f"Not admissible: it gives {over.estimate:g}, and the distance is "
                f"{over.distance}, for\n{over.board}"
            )
        if drop := self.inconsistency:
            step = "a win must give" if drop.move is None else f"the move {drop.move} leaves"
            lines[2] = (
                f"Not consistent: it gives {drop.estimate:g}, and {step} "
                f"{drop.estimate_after:g}, for\n{drop.board}"
            )
        return "\n".join(lines)


def check_heuristic(heuristic: Heuristic, board: Any) -> HeuristicCheck:
    """Try a function of one board on all that can be won, of this board's size and goal.

    Where moves cannot be undone, as in the solitaire, those are the boards that this one leads to.
    Raises `InputError` if there are more than `SMALL_SPACE_STATES`.
    """
    board = as_board(board)
    graph = puzzle_of(board).graph_type()(board)
    estimate = graph.estimator(heuristic, Budget())
    states, successors = _whole_space(graph)
    distances = _distances([graph.won(state) for state in states], successors)
    if not distances:
        raise InputError("this board cannot be won, so it has no distances to check against")
    values = list(map(estimate, states))

    overestimate = inconsistency = None
    for number, distance in distances.items():
        state, value = states[number], values[number]
        if not overestimate and value > distance + TOLERANCE_MOVES:
            overestimate = Overestimate(graph.board(state), value, distance)
            if not distance:
                inconsistency = Inconsistency(graph.board(state), value, None, 0)
        if inconsistency:
            continue
        for place, after in enumerate(successors[number]):
            if value > 1 + values[after] + TOLERANCE_MOVES:
                move = graph.move(state, graph.successors(state)[place])
                inconsistency = Inconsistency(graph.board(state), value, move, values[after])
                break
    return HeuristicCheck(len(distances), overestimate, inconsistency)


def _whole_space(graph: StateGraph) -> tuple[list[State], list[list[int]]]:
    """The states, and for each the numbers of its successors."""
    states = [graph.start if graph.goal is None else graph.goal]
    numbers, successors = {states[0]: 0}, []
    for state in states:  # The list grows as it is read.
        if (graph.count or len(states)) > SMALL_SPACE_STATES:
            raise InputError(
                f"a heuristic is checked on up to {SMALL_SPACE_STATES:,} boards, as those of 3x3 "
                "or of 9 pancakes, and this board leads to more"
            )
        reached = graph.successors(state)
        for each in reached:
            if each not in numbers:
                numbers[each] = len(states)
                states.append(each)
        successors.append([numbers[each] for each in reached])
    return states, successors


def _distances(is_won: list[bool], successors: list[list[int]]) -> dict[int, int]:
    """The moves to a win from each state that has one, the nearest first."""
    predecessors: list[list[int]] = [[] for _ in successors]
    for number, reached in enumerate(successors):
        for each in reached:
            predecessors[each].append(number)
    queue = [number for number, won in enumerate(is_won) if won]
    distances = dict.fromkeys(queue, 0)
    for number in queue:
        for each in predecessors[number]:
            if each not in distances:
                distances[each] = distances[number] + 1
                queue.append(each)
    return distances
