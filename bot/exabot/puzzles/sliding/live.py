"""Playing a sliding board in another program, by clicking each tile that is to slide."""

from collections.abc import Callable

from exabot.errors import GameOverError
from exabot.geometry import Box, Point
from exabot.play.devices import Frame
from exabot.play.game import Game, Snapshot, Step, steps_of
from exabot.play.mover import Mover
from exabot.puzzles.sliding.drawing import middle_of
from exabot.puzzles.sliding.reader import read_sliding
from exabot_solver import solve
from exabot_solver.search.budget import Progress

PARKING_INSET = 8
"""Clear of a corner of the screen, which would stop the run."""


class SlidingGame(Game):
    def __init__(self, goal: str | None) -> None:
        super().__init__(read_sliding, goal)
        self._parking = Point(0, 0)

    def find(self, frame: Frame) -> Box:
        watched = super().find(frame)
        inside = watched.overlap(frame.region).grown(-PARKING_INSET)
        self._parking = Point(inside.right, inside.bottom)
        return watched

    def plan(self, snapshot: Snapshot, on_progress: Callable[[Progress], None]) -> list[Step]:
        solution = solve(snapshot.board, on_progress=on_progress)
        if solution.status != "solved":
            raise GameOverError(f"This board cannot be solved. {solution.explanation}")
        return steps_of(snapshot.board, solution.moves)

    def press_point(self, snapshot: Snapshot, step: Step | None) -> Point:
        """The middle of the tile, where its number has just been read."""
        if step is None:
            raise GameOverError("This board is solved already. Shuffle it, and run again.")
        return snapshot.frame.to_desktop.point(middle_of(snapshot.observation, step.move))

    def check_first_press(self, snapshot: Snapshot) -> None:
        """Every tile that was read can be pressed."""

    def perform(self, snapshot: Snapshot, step: Step, mover: Mover) -> None:
        mover.click()

    def parking_point(self) -> Point:
        return self._parking
