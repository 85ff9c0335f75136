"""Searches as a student would write them, on the plain rules: the yardstick for the counts."""

import heapq
from itertools import count
from typing import NamedTuple


class Counts(NamedTuple):
    length: int
    expanded: int
    generated: int


def manhattan(board):
    width, homes = board.width, map(board.goal_tiles.index, board.tiles)
    return sum(
        abs(cell // width - home // width) + abs(cell % width - home % width)
        for cell, home in enumerate(homes)
        if board.tiles[cell]
    )


def plain_astar(start, heuristic):
    """The deepest goes first among equals, and then the newest. Moves are tried in order."""
    order, closed, generated = count(step=-1), set(), 0
    frontier = [(heuristic(start), 0, next(order), start)]
    while True:
        _, minus_depth, _, board = heapq.heappop(frontier)
        if board.won:
            return Counts(-minus_depth, len(closed), generated)
        if board not in closed:
            closed.add(board)
            for child in map(board.apply, board.legal_moves()[::-1]):
                generated += 1
                cost = 1 - minus_depth + heuristic(child)
                heapq.heappush(frontier, (cost, minus_depth - 1, next(order), child))


def plain_ida_star(start, heuristic):
    expanded = generated = 0

    def search(path, limit):
        nonlocal expanded, generated
        board, depth = path[-1], len(path) - 1
        if board.won or depth + max(1, heuristic(board)) > limit:
            return board.won and depth <= limit
        children = [board.apply(move) for move in board.legal_moves()]
        expanded, generated = expanded + 1, generated + len(children)
        return any(search([*path, child], limit) for child in children if child not in path)

    # On a sliding board the Manhattan distance has the parity of every plan.
    limits = count(heuristic(start), 2 if heuristic is manhattan else 1)
    return Counts(next(limit for limit in limits if search([start], limit)), expanded, generated)
