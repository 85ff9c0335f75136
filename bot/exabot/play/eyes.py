"""How each puzzle is seen on a live screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from exabot.devices import Frame
from exabot.errors import UnreadableError
from exabot.play.watcher import Sight
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.reader.covers import find_cover
from exabot.puzzles.solitaire.reader.locating import is_in_place, locate_table
from exabot.puzzles.solitaire.reader.marks import Memory
from exabot.puzzles.solitaire.reader.placement import Placement
from exabot.puzzles.solitaire.reader.reader import WIN_BANNER, read_piles, to_observation
from exabot.recognition import recognize_image
from exabot.shapes import Box, Point
from exabot.vision.observation import Observation
from exabot_solver.board import Board
from exabot_solver.sliding.rules import Goal, Sliding
from exabot_solver.solitaire.rules import Piles, settle

TABLE_MARGIN = 20
BOARD_MARGIN = 0.2
"""As a share of the board's size."""


@dataclass(frozen=True)
class TableSight(Sight):
    placement: Placement
    piles: Piles
    """As they show; under the banner there are none."""

    @property
    def face_up_stack(self) -> int | None:
        """A column that the rules call locked, but that the game has not turned over."""
        return next((pile for pile, cards in enumerate(self.piles) if settle(cards) != cards), None)

    @property
    def won(self) -> bool:
        return super().won and self.face_up_stack is None

    def confirms(self, board: Board[Any]) -> bool:
        # Until the banner starts the game may not have counted the win, so NEW GAME must wait.
        return self.board == WIN_BANNER if board.won else super().confirms(board)

    def on_desktop(self, point: Point) -> Point:
        return self.frame.to_desktop.point(self.placement.point(point))

    def box_on_desktop(self, box: Box) -> Box:
        return self.frame.to_desktop.box(self.placement.box(box))


class TableEye:
    """Sees the solitaire. Given a pointer, it also refuses a table that is not safe to click on."""

    def __init__(self, pointer: Callable[[], Point] | None = None) -> None:
        self._pointer = pointer
        self._placement: Placement | None = None
        self._memory: Memory = {}

    def find(self, frame: Frame) -> Box:
        table = locate_table(frame.image).box(layout.PLAY_AREA.grown(TABLE_MARGIN))
        self._placement = None
        return frame.to_desktop.box(table)

    def read(self, frame: Frame) -> TableSight:
        if self._placement is None or not is_in_place(frame.image, self._placement):
            self._placement = locate_table(frame.image)
        placement = self._placement
        piles = read_piles(frame.image, placement, self._memory)
        if self._pointer:
            pointer = placement.layout_point(frame.to_desktop.inverse.point(self._pointer()))
            if cover := find_cover(frame.image, placement, piles, pointer):
                raise UnreadableError(f"something covers the table at {cover}")
        return TableSight(frame, to_observation(piles, placement), placement, piles or ())


class BoardEye:
    """Sees a sliding board or a pancake stack."""

    def __init__(self, puzzle: str, goal: Goal = "blank-last") -> None:
        self._puzzle, self._goal = puzzle, goal

    def find(self, frame: Frame) -> Box:
        area = self.read(frame).reading.area
        return frame.to_desktop.box(area.grown(BOARD_MARGIN * min(area.width, area.height)))

    def read(self, frame: Frame) -> Sight:
        reading: Observation[Any] = recognize_image(frame.image, self._puzzle)
        if isinstance(reading.board, Sliding):
            reading = replace(reading, board=Sliding(reading.board.rows, self._goal))
        return Sight(frame, reading)
