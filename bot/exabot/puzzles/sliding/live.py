"""Playing a sliding board in another program, by clicking each tile that is to slide."""

from exabot.errors import GameOverError
from exabot.play.game import Step, steps_of
from exabot.play.hand import Hand
from exabot.play.watcher import Sight
from exabot.shapes import Point
from exabot_solver import Sliding, solve


class SlidingGame:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand

    def plan(self, sight: Sight) -> list[Step]:
        solution = solve(sight.board, on_progress=lambda _: self._hand.check())
        if solution.status != "solved":
            raise GameOverError(f"This board cannot be solved. {solution.explanation}")
        return steps_of(sight.board, solution.moves)

    def allows(self, step: Step) -> bool:
        return True

    def grip(self, sight: Sight, step: Step) -> Point:
        board: Sliding = sight.board
        row, column = divmod(board.tiles.index(step.move), board.width)
        x, y, width, height = sight.reading.area
        middle = Point(
            x + width * (column + 0.5) / board.width, y + height * (row + 0.5) / board.height
        )
        return sight.frame.to_desktop.point(middle)

    def perform(self, sight: Sight, step: Step) -> None:
        self._hand.click()

    def new_game_button(self, sight: Sight) -> Point:
        raise GameOverError("This board is solved already. Shuffle it, and run exabot again.")
