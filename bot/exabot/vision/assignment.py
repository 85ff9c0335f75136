"""Hand out a known set of pieces among the places of a picture, if one way is clearly best.

The set may settle a near tie. It never overrules a clear mark, or supplies a hidden one.
"""

import lap
import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.float64]
"""By place and by kind of piece: how much worse the kind fits there than the best reading does."""
Kinds = NDArray[np.intp]


class MismatchError(Exception):
    """The set needs `kind` at a place that clearly shows something else."""

    def __init__(self, place: int, kind: int) -> None:
        super().__init__(place, kind)
        self.place, self.kind = place, kind


class TieError(Exception):
    """The place may hold either of two kinds."""

    def __init__(self, place: int, kind: int, rival: int) -> None:
        super().__init__(place, kind, rival)
        self.place, self.kind, self.rival = place, kind, rival


def assign(costs: Costs, pieces: Kinds, *, near_tie: float, clear_lead: float) -> Kinds:
    """The kind at each place, given the kind of each piece. There are as many pieces as places.

    The set may overrule a place's best reading by `near_tie`, and every other assignment must cost
    `clear_lead` more.
    """
    kinds: Kinds = pieces[lap.lapjv(np.ascontiguousarray(costs[:, pieces]))[1]]
    chosen = costs[np.arange(len(kinds)), kinds]
    worst = int(chosen.argmax())
    if chosen[worst] > near_tie:
        raise MismatchError(worst, int(kinds[worst]))
    cycles = _cycle_costs(costs - chosen[:, None], kinds)
    place, rival = divmod(int(cycles.argmin()), cycles.shape[1])
    if cycles[place, rival] < clear_lead:
        raise TieError(place, int(kinds[place]), rival)
    return kinds


def _cycle_costs(extra: Costs, kinds: Kinds) -> Costs:
    """By place and by kind: the least extra cost of an assignment that puts the kind there.

    The place takes the piece from a second place, which takes one from a third, and so on until
    one takes the piece that was given up. Floyd-Warshall finds the cheapest such chains.
    """
    count = extra.shape[1]
    chains = np.full((count, count), np.inf)
    np.minimum.at(chains, kinds, extra)
    for via in range(count):
        np.minimum(chains, chains[:, via, None] + chains[via], out=chains)
    cycles: Costs = extra + chains[:, kinds].T
    cycles[np.arange(len(kinds)), kinds] = np.inf
    return cycles
