"""The solitaire, as the rest of the bot sees it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from exabot.geometry import Image, Point
from exabot.puzzles.frontend import Hint, Puzzle
from exabot.puzzles.solitaire import wording
from exabot.puzzles.statistics import Statistics, StatisticsOptions
from exabot.vision.observation import Observation
from exabot_solver import CardMove, Solitaire
from exabot_solver.search.budget import Progress

if TYPE_CHECKING:
    from exabot.drawing.animation import Animation
    from exabot.play.game import Game, Practice


class SolitairePuzzle(Puzzle):
    name, noun = Solitaire.puzzle, "solitaire table"

    def describe_move(self, board: Solitaire, move: CardMove) -> str:
        return wording.describe_move(board, move)

    def printed(self, board: Solitaire, signs: bool) -> str:
        return wording.printed(board, signs)

    def styles(self, board: Solitaire, last_move: CardMove | None) -> Iterator[str]:
        return wording.styles(board, last_move)

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.solitaire.reader import read_solitaire

        return read_solitaire(image)

    def draw(self, board: Solitaire) -> tuple[Image, Observation[Any]]:
        from exabot.puzzles.solitaire.arrows import draw

        return draw(board)

    def arrow(self, observation: Observation[Any], move: CardMove) -> tuple[Point, Point]:
        from exabot.puzzles.solitaire.arrows import arrow

        return arrow(observation, move)

    def animation(self, board: Solitaire, smooth: bool) -> "Animation":
        from exabot.puzzles.solitaire.drawing.animation import animation

        return animation(board, smooth)

    def statistics(
        self, options: StatisticsOptions, on_progress: Callable[[Progress], None]
    ) -> Statistics:
        from exabot.puzzles.solitaire.statistics import statistics

        return statistics(options, on_progress)

    def move_json(self, move: CardMove) -> Any:
        return move.to_json()

    def hint(
        self, board: Solitaire, timeout: float | None, on_progress: Callable[[Progress], None]
    ) -> Hint:
        from exabot.puzzles.solitaire.hints import hint

        return hint(board, timeout, on_progress)

    def live_game(self, goal: str | None) -> "Game":
        from exabot.puzzles.solitaire.live.game import SolitaireGame

        return SolitaireGame()

    def practice(self, seed: int | None) -> "Practice":
        from exabot.play.game import Practice
        from exabot.puzzles.solitaire.practice import launch, simulation

        return Practice(
            launch.TITLE, lambda: launch.practice_window(seed), lambda: simulation.simulate(seed)
        )


PUZZLE = SolitairePuzzle()
