"""A screen, a mouse and a clock in memory, with the practice table on that screen."""

import math
from collections import deque

import numpy as np

from exabot.errors import MouseTakenError, NotReadyError
from exabot.geometry import Box, Image, Point, Transform
from exabot.play.devices import NUDGE, Clock, Frame, Mouse, Screen
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot_solver.solitaire.rules import shuffled_deals

_WALLPAPER_GREY = 96


class SimulatedDesktop(Screen, Mouse):
    """The `Screen`, `Mouse` and `Clock` at once. Time passes only in `sleep`.

    The table samples the mouse once a frame, and the picture trails it by `lag` frames. Assign to
    `window` to move or resize the table's window, which at first fills the `screen`.
    """

    def __init__(
        self,
        table: PracticeTable,
        size: tuple[int, int] = (1366, 768),
        fps: float = 60,
        lag: int = 1,
    ) -> None:
        self.table, self.fps = table, fps
        self.screen = self.window = Box(0, 0, *size)
        self.pointer, self.down = Point(size[0] // 2, size[1] // 16), False
        self.frames = 0
        self._now = 0.0
        self._sent: Point | None = None
        self._scenes = deque([table.scene(0)], maxlen=lag + 1)
        self._drawn: dict[tuple[Scene, Box, Box], Image] = {}

    def step(self) -> None:
        """Run one frame of the game. A frame that skips this is a stall."""
        view = Transform.fitting(layout.SCREEN, self.window.width, self.window.height)
        in_window = Point(self.pointer.x - self.window.x, self.pointer.y - self.window.y)
        self.table.sample(self._now, view.inverse.point(in_window), self.down)
        self._scenes.append(self.table.scene(self._now))

    def compose(self) -> Image:
        """The whole screen as it looks now. It is read-only: copy it to draw on it."""
        look = self._scenes[0], self.window, self.screen
        if look not in self._drawn:
            self._drawn = {look: _draw_desktop(*look)}
        return self._drawn[look]

    def areas(self) -> list[Box]:
        return [self.screen]

    def grab(self, region: Box) -> Frame:
        if not (seen := region.widened.overlap(self.screen)).area:
            raise NotReadyError("The area to watch has left the screen.")
        return Frame(self.compose()[seen.moved(-self.screen.x, -self.screen.y).slices], seen)

    def position(self) -> Point:
        return self.pointer

    def check(self) -> None:
        sent, self._sent = self._sent or self.position(), None
        if math.dist(self.position(), sent) > NUDGE:
            raise MouseTakenError("Stopped: you moved the mouse.")
        self._sent = sent

    def move(self, point: Point) -> None:
        self.check()
        self.pointer = Point(round(point.x), round(point.y))
        self._sent = self.position()

    def press(self) -> None:
        self.check()
        self.down = True

    def release(self) -> None:
        self.down = False

    def clear_button(self) -> None:
        self.down = False

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        until = self._now + max(0, seconds)
        # The allowance keeps rounding from putting off a frame that is due exactly now.
        while (due := (self.frames + 1) / self.fps) <= until + 1e-9:
            self.frames, self._now = self.frames + 1, due
            self.step()
        self._now = max(self._now, until)


def simulate(seed: int | None) -> tuple[Screen, Mouse, Clock]:
    desktop = SimulatedDesktop(PracticeTable(shuffled_deals(seed)))
    return desktop, desktop, desktop


def _draw_desktop(scene: Scene, window: Box, screen: Box) -> Image:
    left, top, width, height = map(round, window.moved(-screen.x, -screen.y))
    picture = table = table_art(width, height).draw(scene)
    if window != screen:
        picture = np.full((round(screen.height), round(screen.width), 3), _WALLPAPER_GREY, np.uint8)
        shared = Box(left, top, width, height).overlap(Box.of(picture))
        picture[shared.slices] = table[shared.moved(-left, -top).slices]
    picture.flags.writeable = False
    return picture
