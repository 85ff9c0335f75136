"""The sliding board as the bot sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from more_itertools import chunked, run_length

from exabot.errors import UnreadableError
from exabot.geometry import Image
from exabot.puzzles.frontend import (
    Drawing,
    Frontend,
    read_board,
)
from exabot.puzzles.sliding.statistics import statistics
from exabot.terminal.tables import HOME, NOTHING, marked
from exabot.vision.observation import Goal, GoalPicture, Observation
from exabot_solver import Sliding, Solution
from exabot_solver.sliding.constructions import three_cycle_groups
from exabot_solver.sliding.grid import tile_numbers, to_grid
from exabot_solver.sliding.rules import BLANK

if TYPE_CHECKING:
    from exabot.play.game import Game

_PHRASES_A_LINE = 4


class SlidingFrontend(Frontend):
    name, noun = Sliding.puzzle, "sliding board"
    statistics = staticmethod(statistics)

    def describe_move(self, board: Sliding, move: int) -> str:
        step = board.tiles.index(BLANK) - board.tiles.index(move)
        return f"slide {move} {_ways(board)[step]}"

    def name_move(self, board: Sliding, move: int, numbered: bool = True) -> str:
        words = self.describe_move(board, move)
        return words if numbered else words.replace(str(move), "a tile")

    def styles(self, board: Sliding, move: int | None) -> Iterator[str]:
        for tile, wanted in zip(board.tiles, board.goal_tiles, strict=True):
            colour = NOTHING if tile == BLANK else HOME if tile == wanted else ""
            yield marked(colour, tile == move)

    def plan_fields(self, board: Sliding, moves: Sequence[int]) -> dict[str, Any]:
        return {"directions": "".join(way[0].upper() for way in directions(board, moves))}

    def plan_summary(self, board: Sliding, moves: Sequence[int]) -> list[str]:
        lines = [f"  {line}" for line in to_read_aloud(directions(board, moves))]
        return ["Directions (the way each tile slides):", *lines] if moves else []

    def step_notes(self, board: Sliding, solution: Solution[int], method: str) -> dict[int, str]:
        return three_cycle_notes(board) if method == "three-cycle" else {}

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.sliding.reader import read_sliding

        return read_sliding(image)

    def read_by_goal(self, image: Image, goal: Image) -> Observation[Any]:
        from exabot.puzzles.sliding.reader.picture_tiles import read_picture_tiles

        return read_picture_tiles(image, goal)

    def read_fallback(self, image: Image) -> Observation[Any] | None:
        from exabot.puzzles.sliding.reader.picture_tiles import read_by_thumbnail

        return read_by_thumbnail(image)

    def drawing(self) -> Drawing:
        from exabot.puzzles.sliding import drawing

        return drawing

    def live_game(self, goal: Goal) -> "Game":
        from exabot.puzzles.sliding.live import PictureGame, SlidingGame

        if isinstance(goal, GoalPicture):
            return PictureGame(goal.image)

        def read_numbered(image: Image) -> Observation[Any]:
            # Play watches only the board, so it would lose sight of a thumbnail beside it.
            if not (seen := read_board([self], image, goal)).numbered:
                advice = "to play tiles cut from a picture, give that picture with --goal"
                raise UnreadableError(advice, seen.area)
            return seen

        return SlidingGame(read_numbered)


def directions(board: Sliding, moves: Sequence[int]) -> Iterator[str]:
    """The way each tile slides."""
    ways = _ways(board)
    cell_of = {tile: cell for cell, tile in enumerate(board.tiles)}
    for tile in moves:
        yield ways[cell_of[BLANK] - cell_of[tile]]
        cell_of[BLANK], cell_of[tile] = cell_of[tile], cell_of[BLANK]


def to_read_aloud(ways: Iterable[str]) -> Iterator[str]:
    """Short lines such as `moves 1-5: down twice, left, up, right`, with like slides joined."""
    last = 0
    for runs in chunked(run_length.encode(ways), _PHRASES_A_LINE):
        first, last = last + 1, last + sum(times for _, times in runs)
        span = f"moves {first}-{last}:" if first < last else f"move {last}:"
        # "Down 2" could be taken for the tile with that number.
        phrases = (way + {1: "", 2: " twice"}.get(times, f" {times} times") for way, times in runs)
        yield f"{span:12} {', '.join(phrases)}"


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


def _ways(board: Sliding) -> dict[int, str]:
    """By how many cells onward a tile goes."""
    return {1: "right", -1: "left", board.width: "down", -board.width: "up"}


FRONTEND = SlidingFrontend()
