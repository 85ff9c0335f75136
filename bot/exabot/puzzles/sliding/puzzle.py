"""The sliding board, as the rest of the bot sees it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from exabot.geometry import Image, Point
from exabot.puzzles.frontend import Puzzle
from exabot.puzzles.sliding import wording
from exabot.puzzles.statistics import Statistics, StatisticsOptions
from exabot.vision.observation import Observation
from exabot_solver import Sliding, Solution
from exabot_solver.search.budget import Progress

if TYPE_CHECKING:
    from exabot.drawing.animation import Animation
    from exabot.play.game import Game


class SlidingPuzzle(Puzzle):
    name, noun = Sliding.puzzle, "sliding board"

    def describe_move(self, board: Sliding, move: int) -> str:
        return wording.describe_move(board, move)

    def step_notes(self, board: Sliding, solution: Solution[int], method: str) -> dict[int, str]:
        return wording.three_cycle_notes(board) if method == "three-cycle" else {}

    def styles(self, board: Sliding, last_move: int | None) -> Iterator[str]:
        return wording.styles(board, last_move)

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.sliding.reader import read_sliding

        return read_sliding(image)

    def draw(self, board: Sliding) -> tuple[Image, Observation[Any]]:
        from exabot.puzzles.sliding.drawing import draw

        return draw(board)

    def arrow(self, observation: Observation[Any], move: int) -> tuple[Point, Point]:
        from exabot.puzzles.sliding.drawing import arrow

        return arrow(observation, move)

    def animation(self, board: Sliding, smooth: bool) -> "Animation":
        from exabot.puzzles.sliding.drawing import animation

        return animation(board, smooth)

    def statistics(
        self, options: StatisticsOptions, on_progress: Callable[[Progress], None]
    ) -> Statistics:
        from exabot.puzzles.sliding.statistics import statistics

        return statistics(options, on_progress)

    def plan_fields(self, board: Sliding, moves: Sequence[int]) -> dict[str, Any]:
        return {"directions": wording.directions(board, moves)}

    def live_game(self, goal: str | None) -> "Game":
        from exabot.puzzles.sliding.live import SlidingGame

        return SlidingGame(goal)


PUZZLE = SlidingPuzzle()
