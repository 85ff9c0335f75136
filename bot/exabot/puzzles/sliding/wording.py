"""A sliding board in words and on a terminal."""

from collections.abc import Iterator, Sequence

from exabot.terminal.boards import HOME, NOTHING, marked
from exabot_solver import Sliding
from exabot_solver.sliding.grid import tile_numbers, to_grid
from exabot_solver.sliding.rules import BLANK
from exabot_solver.sliding.three_cycle import three_cycle_groups


def describe_move(board: Sliding, move: int) -> str:
    step = board.tiles.index(BLANK) - board.tiles.index(move)
    return f"slide {move} {_ways(board)[step]}"


def directions(board: Sliding, moves: Sequence[int]) -> str:
    """U, D, L or R for the way each tile slides."""
    ways, letters = _ways(board), []
    cell_of = {tile: cell for cell, tile in enumerate(board.tiles)}
    for tile in moves:
        letters.append(ways[cell_of[BLANK] - cell_of[tile]][0].upper())
        cell_of[BLANK], cell_of[tile] = cell_of[tile], cell_of[BLANK]
    return "".join(letters)


def three_cycle_notes(board: Sliding) -> dict[int, str]:
    """What each group of moves in the three-cycle plan does, by the index of its first move."""
    numbers, notes, first = tile_numbers(board), {}, 0
    for moves, tiles in three_cycle_groups(to_grid(board)):
        if tiles:
            a, b, c = (numbers[tile] for tile in tiles)
            notes[first] = (
                f"Turn {a}, {b} and {c}: {a} takes the place of {b}, {b} of {c}, and {c} of {a}."
            )
        elif moves:
            notes[first] = "Walk the blank into place."
        first += len(moves)
    return notes


def styles(board: Sliding, move: int | None) -> Iterator[str]:
    for tile, wanted in zip(board.tiles, board.goal_tiles, strict=True):
        colour = NOTHING if tile == BLANK else HOME if tile == wanted else ""
        yield marked(colour, tile == move)


def _ways(board: Sliding) -> dict[int, str]:
    """By how many cells onward a tile goes."""
    return {1: "right", -1: "left", board.width: "down", -board.width: "up"}
