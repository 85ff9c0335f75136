"""The pancake stack, as the rest of the bot sees it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from exabot.geometry import Image, Point
from exabot.puzzles.frontend import Puzzle
from exabot.puzzles.pancake import wording
from exabot.puzzles.statistics import Statistics, StatisticsOptions
from exabot.vision.observation import Observation
from exabot_solver import Pancakes
from exabot_solver.search.budget import Progress

if TYPE_CHECKING:
    from exabot.drawing.animation import Animation


class PancakePuzzle(Puzzle):
    name, noun = Pancakes.puzzle, "pancake stack"

    def describe_move(self, board: Pancakes, move: int) -> str:
        return wording.describe_move(board, move)

    def styles(self, board: Pancakes, last_move: int | None) -> Iterator[str]:
        return wording.styles(board, last_move)

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.pancake.reader import read_pancakes

        return read_pancakes(image)

    def draw(self, board: Pancakes) -> tuple[Image, Observation[Any]]:
        from exabot.puzzles.pancake.drawing import draw

        return draw(board)

    def arrow(self, observation: Observation[Any], move: int) -> tuple[Point, Point]:
        from exabot.puzzles.pancake.drawing import arrow

        return arrow(observation, move)

    def animation(self, board: Pancakes, smooth: bool) -> "Animation":
        from exabot.puzzles.pancake.drawing import animation

        return animation(board, smooth)

    def statistics(
        self, options: StatisticsOptions, on_progress: Callable[[Progress], None]
    ) -> Statistics:
        from exabot.puzzles.pancake.statistics import statistics

        return statistics(options, on_progress)

    def play_in_terminal(self, seed: int | None) -> None:
        from exabot.puzzles.pancake.terminal_game import play_pancakes

        play_pancakes(seed)


PUZZLE = PancakePuzzle()
