"""Depth-first search: the first plan that it meets, however long."""

import numpy as np

from exabot_solver.search.budget import Budget
from exabot_solver.search.nodes import ClosedList, Nodes, NodeStack
from exabot_solver.search.space import UNREACHABLE, Outcome, Space, bounds_of


def depth_first(space: Space, budget: Budget) -> Outcome:
    """Follow one line of play, and back up when it meets only states that were seen before.

    Of a state's moves, it tries first those that leave the lowest bound. A plan is not proved
    shortest, but running out of states proves that there is none.
    """
    stack, closed = NodeStack(), ClosedList()
    stack.push(Nodes.start(space))
    while stack:
        number, node = len(closed), stack.pop(1)
        node = closed.admit(node, space.key(node.states))
        if not len(node.states) or node.bounds[0] == UNREACHABLE:
            continue
        if node.bounds[0] == 0:
            return Outcome(closed.plan_to(number), space.least_moves)
        if not budget.spend(1, "looking for any plan", held=stack.nbytes + closed.nbytes):
            return Outcome(None, space.least_moves)
        states, parents, moves = space.expand(node.states, UNREACHABLE - 1)
        children = Nodes(states, bounds_of(space, states), np.full(len(parents), number), moves)
        stack.push(children.select(children.bounds.argsort(kind="stable")[::-1]))
    return Outcome(None, UNREACHABLE)
