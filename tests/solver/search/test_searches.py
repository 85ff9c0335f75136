"""The core, through its public names only, on puzzles that it has never heard of."""

import random
import tracemalloc
from functools import partial

import numpy as np
import pytest

from exabot_solver import InputError
from exabot_solver.search import (
    UNREACHABLE,
    Budget,
    Children,
    Outcome,
    Space,
    astar,
    beam,
    breadth_first,
    depth_first,
    distance_table,
    graph_search,
    ida_star,
)
from exabot_solver.search.space import PartialSpace


class Doubling(Space):
    """A whole new puzzle: reach a number from 1 by adding one (move 0) or doubling (move 1)."""

    def __init__(self, target):
        self.start = np.array([1])
        self.target = target

    def expand(self, states, limit):
        children = np.stack([states + 1, states * 2], axis=1)
        parents, moves = np.nonzero(children <= self.target)
        return Children(children[parents, moves], parents, moves)

    def won(self, states):
        return states == self.target

    def bound(self, states):
        return np.ceil(np.log2(self.target / states)).astype(int)


class Maze(Space):
    """Random one-way doors from room 1 to room 0, and half the true distance as the bound."""

    ROOMS = 60

    def __init__(self, seed):
        chance = random.Random(seed)
        self.doors = np.array([chance.choices(range(self.ROOMS), k=2) for _ in range(self.ROOMS)])
        self.truth = np.full(self.ROOMS, 2 * self.ROOMS)
        self.truth[0] = 0
        for _ in range(self.ROOMS):
            self.truth = np.minimum(self.truth, self.truth[self.doors].min(axis=1) + 1)
        self.start = np.array([[1, 7, 7]], np.uint8)

    def expand(self, states, limit):
        parents, moves = np.indices((len(states), 2)).reshape(2, -1)
        children = states[parents]
        children[:, 0] = self.doors[children[:, 0], moves]
        return Children(children, parents, moves)

    def won(self, states):
        return states[:, 0] == 0

    def bound(self, states):
        return np.minimum((self.truth[states[:, 0]] + 1) // 2, 3)

    def leads_out(self, moves):
        room = 1
        for move in moves:
            room = self.doors[room, move]
        return room == 0


class PartialMaze(Maze, PartialSpace):
    def descend(self, states):
        children = self.expand(states, UNREACHABLE)
        lower = self.bound(children.states) < self.bound(states)[children.parents]
        return children.take(np.flatnonzero(lower))


class Countdown(Space):
    """Empty two jars, taking up to five beans at a time from one. The bound has any given type."""

    def __init__(self, dtype):
        self.start = np.array([[7, 4]], np.uint8)
        self.dtype = dtype

    def expand(self, states, limit):
        parents, jars, beans = np.nonzero(states[:, :, None] > np.arange(5))
        children = states[parents]
        children[np.arange(len(parents)), jars] -= beans.astype(np.uint8) + 1
        return Children(children, parents, 5 * jars + beans)

    def won(self, states):
        return ~states.any(axis=1)

    def bound(self, states):
        return ((states.sum(axis=1) + 4) // 5).astype(self.dtype)


class MarkedMaze(Maze):
    """Its bound tells the rooms from which there is no way out."""

    def __init__(self, seed, hopeless):
        super().__init__(seed)
        self.hopeless = hopeless

    def bound(self, states):
        return np.where(self.truth[states[:, 0]] < self.ROOMS, super().bound(states), self.hopeless)


class WeakMaze(Maze):
    """Its bound is changed by a function."""

    def __init__(self, seed, weaken):
        super().__init__(seed)
        self.weaken = weaken

    def bound(self, states):
        return self.weaken(super().bound(states))


MAZES = [kind(seed) for seed in range(60) for kind in (Maze, PartialMaze)]
OPEN_MAZES = [maze for maze in MAZES if maze.truth[1] < Maze.ROOMS]
CLOSED_MAZE = next(maze for maze in MAZES if maze not in OPEN_MAZES)
EXACT = {
    "astar": astar,
    "astar as the puzzles use it": graph_search.astar,
    "breadth_first": breadth_first,
    "ida_star": ida_star,
    "ida_star in small batches": partial(ida_star, batch=3),
}
ALL = {**EXACT, "beam": partial(beam, width=1000)}
each_exact_search = pytest.mark.parametrize("search", EXACT.values(), ids=EXACT)
each_search = pytest.mark.parametrize("search", ALL.values(), ids=ALL)


@each_search
@pytest.mark.parametrize("target", [1, 2, 7, 100, 255])
def test_a_new_puzzle_is_solved_in_the_fewest_moves(search, target):
    moves = search(Doubling(target), Budget()).moves
    number = 1
    for move in moves:
        number += number if move else 1
    assert number == target
    assert len(moves) == target.bit_length() + target.bit_count() - 2


@each_exact_search
def test_the_shortest_way_is_found_and_proved(search):
    for maze in OPEN_MAZES:
        outcome = search(maze, Budget())
        assert maze.leads_out(outcome.moves)
        assert len(outcome.moves) == outcome.lower_bound == maze.truth[1]


@pytest.mark.parametrize("name", [*ALL, "depth_first"])
@pytest.mark.parametrize(
    "weaken",
    [lambda bounds: 0 * bounds, lambda bounds: np.floor(0.9 * bounds), lambda bounds: bounds > 1],
    ids=["zero", "scaled and floored", "true or false"],
)
def test_a_weak_bound_still_gives_plans_that_win(name, weaken):
    for maze in (WeakMaze(seed, weaken) for seed in range(25)):
        if maze.truth[1] < Maze.ROOMS:
            outcome = ALL.get(name, depth_first)(maze, Budget())
            assert maze.leads_out(outcome.moves)
            assert outcome.lower_bound <= maze.truth[1]
            assert name not in EXACT or len(outcome.moves) == outcome.lower_bound


@pytest.mark.parametrize("search", [astar, ida_star, depth_first, ALL["beam"]])
@pytest.mark.parametrize("factor", [0.9, -1, np.nan])
def test_a_bound_that_is_no_whole_number_is_refused(search, factor):
    with pytest.raises(InputError, match=r"whole number .*WeakMaze\.bound gave"):
        search(WeakMaze(0, lambda bounds: factor * bounds), Budget())


@pytest.mark.parametrize("search", [*ALL.values(), depth_first])
def test_a_space_needs_no_bound_but_must_say_what_is_won(search, monkeypatch):
    monkeypatch.delattr(Doubling, "bound")
    assert search(Doubling(2), Budget()).moves in ([0], [1])
    with pytest.raises(TypeError, match="won"):
        type("Endless", (Space,), {"expand": Doubling.expand})()


@pytest.mark.parametrize("search", [astar, ida_star, depth_first, ALL["beam"]])
@pytest.mark.parametrize("inflate", [lambda b: 4 * b, lambda b: b + 1], ids=["scaled", "raised"])
def test_a_bound_that_overestimates_proves_nothing_and_is_named(search, inflate):
    for maze in (WeakMaze(seed, inflate) for seed in range(10)):
        if maze.truth[1] < Maze.ROOMS:
            with pytest.warns(UserWarning, match=r"WeakMaze\.bound overestimates"):
                outcome = search(maze, Budget())
            assert maze.leads_out(outcome.moves)
            assert outcome.lower_bound == 0
            assert "left to go" in outcome.overestimate


def test_only_astar_needs_a_bound_that_never_falls_by_two():
    uneven = Doubling(16)
    uneven.bound = lambda states: 4 * (states == 1)
    assert ida_star(uneven, Budget()).lower_bound == 4
    with pytest.warns(UserWarning, match="falls from 4 to 0"):
        assert astar(uneven, Budget()).lower_bound == 0


@pytest.mark.parametrize("guess", [lambda states: 0 * states, lambda states: 0.5 - states / 7])
def test_a_beam_takes_no_guess_for_a_win(guess):
    space = Doubling(100)
    space.guess = guess
    assert len(beam(space, Budget(), width=1000).moves) == 8


@pytest.mark.parametrize("search", [astar, graph_search.astar, ida_star])
def test_failing_to_beat_a_plan_proves_it_shortest(search):
    for maze in OPEN_MAZES:
        shortest = int(maze.truth[1])
        outcome = search(maze, Budget(), below=shortest)
        assert (outcome.moves, outcome.lower_bound) == (None, shortest)
        assert len(search(maze, Budget(), below=shortest + 1).moves) == shortest


@pytest.mark.parametrize("search", [astar, breadth_first, depth_first])
def test_running_out_of_states_proves_that_there_is_no_plan(search):
    outcome = search(CLOSED_MAZE, Budget())
    assert (outcome.moves, outcome.lower_bound) == (None, UNREACHABLE)


@each_search
@pytest.mark.parametrize("dtype", [np.uint8, np.uint32, np.uint64, np.int8, np.int64])
def test_a_bound_may_be_of_any_integer_type(search, dtype):
    assert len(search(Countdown(dtype), Budget()).moves) == 3


@pytest.mark.parametrize("search", [astar, breadth_first, depth_first])
@pytest.mark.parametrize("hopeless", [UNREACHABLE, 10**9, 2**63 - 1])
def test_a_bound_may_mark_dead_ends_at_no_cost_in_memory(search, hopeless):
    tracemalloc.start()
    for seed in range(60):
        maze = MarkedMaze(seed, hopeless)
        outcome = search(maze, Budget())
        if maze.truth[1] < Maze.ROOMS:
            assert maze.leads_out(outcome.moves)
        else:
            assert outcome == Outcome(None, UNREACHABLE)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10**7


@pytest.mark.parametrize("limit", ["SORTED_AT_ONCE", "MOST_KEYS_IN_ONE_TABLE"])
def test_a_search_that_works_in_parts_loses_and_repeats_no_state(monkeypatch, limit):
    whole, in_parts = Budget(), Budget()
    assert astar(Doubling(255), whole, below=14).moves is None
    monkeypatch.setattr(graph_search, limit, 5)
    assert astar(Doubling(255), in_parts, below=14).moves is None
    assert in_parts.expanded == whole.expanded
    assert len(astar(Doubling(255), Budget()).moves) == 14


def test_depth_first_takes_the_first_way_out_and_claims_only_the_bound():
    outcomes = {maze: depth_first(maze, Budget()) for maze in OPEN_MAZES}
    for maze, outcome in outcomes.items():
        assert maze.leads_out(outcome.moves)
        assert outcome.lower_bound == maze.least_moves
    assert any(len(outcome.moves) > maze.truth[1] for maze, outcome in outcomes.items())


@pytest.mark.parametrize("allowance", [{"seconds": 0}, {"memory": 10}], ids=str)
def test_depth_first_keeps_to_its_budget(allowance):
    assert depth_first(Doubling(255), Budget(**allowance)) == Outcome(None, 8)


def test_a_beam_claims_nothing_beyond_the_bound():
    for maze in MAZES:
        outcome = beam(maze, Budget(), width=1, below=40)
        assert outcome.lower_bound == maze.least_moves
        assert outcome.moves is None or maze.leads_out(outcome.moves)


def test_a_beam_finds_only_plans_below_the_limit():
    assert beam(Doubling(255), Budget(), width=1000, below=14).moves is None
    assert len(beam(Doubling(255), Budget(), width=1000, below=15).moves) == 14


@each_search
@pytest.mark.parametrize("allowance", [{"seconds": 0}, {"memory": 10}], ids=str)
def test_out_of_budget_there_is_no_plan_but_a_true_bound(search, allowance):
    outcome = search(Doubling(255), Budget(**allowance))
    assert outcome.moves is None
    assert 1 <= outcome.lower_bound <= 14


@each_search
def test_a_part_of_a_budget_ends_alone_and_reports_to_the_whole(search):
    reports = []
    whole = Budget(on_progress=reports.append)
    assert search(Doubling(255), whole.part(5)).moves is None
    assert reports[-1].expanded == whole.expanded >= 5
    assert search(Doubling(255), whole).moves


def test_ida_star_skips_lengths_that_are_already_ruled_out():
    afresh, resumed = Budget(), Budget()
    assert ida_star(Doubling(255), afresh) == ida_star(Doubling(255), resumed, at_least=14)
    assert resumed.expanded < afresh.expanded


def test_a_distance_table_covers_every_state_and_marks_the_rest():
    reports = []
    table = distance_table(Doubling(20_000), Budget(on_progress=reports.append), keys=20_001)
    expected = [number.bit_length() + number.bit_count() - 2 for number in range(1, 20_001)]
    assert table.tolist() == [255, *expected]
    shares = [report.share for report in reports]
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("budget", [Budget(seconds=0), Budget(memory=10), Budget().part(5)])
def test_an_unfinished_distance_table_is_not_returned(budget):
    assert distance_table(Doubling(100), budget, keys=101) is None
