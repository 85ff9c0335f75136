"""Playing a sliding board in another program, however that program takes a move."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from exabot.drawing.animation import partway
from exabot.errors import StuckError
from exabot.geometry import Box, Image, Point
from exabot.play.devices import Arrow, Frame
from exabot.play.game import Game, Snapshot, Step
from exabot.play.mover import Timing
from exabot.puzzles.sliding.drawing import middle_of
from exabot.puzzles.sliding.planner import Planner
from exabot.puzzles.sliding.reader.picture_tiles import locate_board
from exabot.puzzles.sliding.reader.pieces import PictureBoard
from exabot.vision.observation import Observation
from exabot_solver import Sliding
from exabot_solver.search.budget import OnProgress
from exabot_solver.sliding.rules import BLANK

CLICK, TILE_KEYS, BLANK_KEYS, DRAG = INPUTS = "click", "tile keys", "blank keys", "drag"
"""In the order in which they are tried. An arrow key may name the way of the tile or of the blank.
A drag comes last, since on a web page it selects the numbers and leaves them unreadable."""
TRIES = 2
"""How often an input, or a click that slides a row, is tried. The first click may only focus."""
TRIES_ONCE_PROVEN = 8
TRIAL_PAUSE_SECONDS = 0.1
"""An input has so few tries that none may fail for haste."""


class SlidingGame(Game):
    def __init__(self, read: Callable[[Image], Observation[Sliding]]) -> None:
        super().__init__(read)
        self._planner = Planner()
        self._inputs = iter(INPUTS)
        self._input, self._is_proven, self._failures = next(self._inputs), False, 0
        self._slides_rows: bool | None = None

    def plan(self, snapshot: Snapshot, on_progress: OnProgress) -> list[Step]:
        return self._with_row(self._planner.plan(snapshot.board, on_progress))

    def move(self, snapshot: Snapshot, plan: Sequence[Step]) -> Timing:
        mover, pause = self._mover, 0 if self._is_proven else TRIAL_PAUSE_SECONDS
        tile, blank = _on_desktop(snapshot, plan[0].move), _on_desktop(snapshot, BLANK)
        if self._input in (TILE_KEYS, BLANK_KEYS):
            key = _arrow(tile, blank) if self._input == TILE_KEYS else _arrow(blank, tile)
            mover.tap(key, pause)
            return mover.end_move()
        mover.move(tile)
        mover.wait_until(mover.moved_at + pause)
        mover.press()
        # The first stretch of a drag may only start it.
        for share in (0.5, 1) if self._input == DRAG else ():
            mover.wait_until(mover.last_event_at + pause)
            mover.move(partway(tile, blank, share))
        mover.wait_until(mover.last_event_at + pause)
        mover.release()
        return mover.end_move()

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        is_row = step.move not in step.before.legal_moves()
        was_proven = bool(self._slides_rows) if is_row else self._is_proven
        self._failures = 0 if landed else self._failures + 1
        if landed:
            self._is_proven = True
            self._slides_rows = is_row or self._slides_rows
        elif is_row and not was_proven:
            if self._failures >= TRIES or outcome.board != step.before:
                self._slides_rows, self._failures = False, 0
        elif self._failures >= (TRIES_ONCE_PROVEN if was_proven else TRIES):
            if was_proven:
                # The program has answered before, so every input gets its tries afresh.
                self._inputs = iter(INPUTS)
            self._try_next_input()
        return was_proven or landed

    def learned(self) -> Mapping[str, object]:
        return {"input": self._input, "slides_rows": self._slides_rows}

    def close(self) -> None:
        self._planner.close()

    def _try_next_input(self) -> None:
        if (following := next(self._inputs, None)) is None:
            raise StuckError("The board answers no click, arrow key or drag. Is it only a picture?")
        self._input, self._is_proven, self._failures = following, False, 0
        self._slides_rows = None

    def _with_row(self, steps: list[Step]) -> list[Step]:
        """The steps, with those at the start that go the same way as one click on the last tile."""
        if not steps or self._input != CLICK or not self._is_proven or self._slides_rows is False:
            return list(steps)
        end = 1
        while end < len(steps) and _stride(steps[end]) == _stride(steps[0]):
            end += 1
        return [steps[end - 1]._replace(before=steps[0].before), *steps[end:]]


class PictureGame(SlidingGame):
    """Locating a board of picture tiles is slow, so it is done once for each place."""

    def __init__(self, goal: Image) -> None:
        super().__init__(lambda image: locate_board(image, goal).read(image))
        self._picture = goal
        self._located: tuple[Box, PictureBoard] | None = None
        # Alike tiles keep the numbers that they have in the board that is due, or else the last.
        self._due: Any = None
        self._last: Sliding | None = None

    def find(self, frame: Frame) -> Box:
        watched = super().find(frame)
        self._located = None
        return watched

    def read(self, frame: Frame) -> Observation[Sliding]:
        if self._located is None or self._located[0] != frame.region:
            self._located = frame.region, locate_board(frame.image, self._picture)
            self._due = self._last = None
        seen = self._located[1].read(frame.image, self._due or self._last)
        self._last = seen.board
        return seen

    def move(self, snapshot: Snapshot, plan: Sequence[Step]) -> Timing:
        self._due = plan[0].after
        return super().move(snapshot, plan)

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        self._due = None
        return super().review(step, outcome, landed)


def _on_desktop(snapshot: Snapshot, tile: int) -> Point:
    return snapshot.frame.to_desktop.point(middle_of(snapshot.observation, tile))


def _arrow(start: Point, end: Point) -> Arrow:
    if abs(end.x - start.x) > abs(end.y - start.y):
        return "right" if end.x > start.x else "left"
    return "down" if end.y > start.y else "up"


def _stride(step: Any) -> int:
    """By how many cells onward the tile goes."""
    return int(step.before.tiles.index(BLANK) - step.before.tiles.index(step.move))
