from itertools import permutations

import numpy as np
import pytest

from exabot.vision.assignment import MismatchError, TieError, assign

PIECES = np.array([0, 0, 1, 2, 3])


def test_it_agrees_with_trying_every_assignment():
    chance, verdicts = np.random.default_rng(0), set()
    for _ in range(100):
        costs = chance.random((len(PIECES), 5))
        totals = {kinds: costs[range(5), kinds].sum() for kinds in permutations(PIECES.tolist())}
        best, second = sorted(totals, key=totals.get)[:2]
        is_clear = totals[second] - totals[best] >= 0.1
        verdicts.add(is_clear)
        if is_clear:
            assert tuple(assign(costs, PIECES, near_tie=1, clear_lead=0.1)) == best
        else:
            with pytest.raises(TieError) as tie:
                assign(costs, PIECES, near_tie=1, clear_lead=0.1)
            place = tie.value.place
            assert (tie.value.kind, tie.value.rival) == (best[place], second[place])
    assert verdicts == {True, False}


def test_a_cycle_is_a_tie_though_no_two_places_can_swap():
    costs = np.array([[0, 0.01, 1], [1, 0, 0.01], [0.01, 1, 0]])
    with pytest.raises(TieError):
        assign(costs, np.arange(3), near_tie=0.1, clear_lead=0.1)


def test_the_set_overrules_only_a_near_tie():
    costs = np.array([[0, 1], [0, 0.05]])
    assert assign(costs, np.arange(2), near_tie=0.1, clear_lead=0.1).tolist() == [0, 1]
    with pytest.raises(MismatchError) as mismatch:
        assign(costs, np.arange(2), near_tie=0.01, clear_lead=0.1)
    assert (mismatch.value.place, mismatch.value.kind) == (1, 1)
