"""The practice table in a window: `python -m exabot.puzzles.solitaire.practice`.

Only this module knows pygame.
"""

import argparse
import contextlib
import math
import os
import time
from collections.abc import Callable

from exabot.errors import NotReadyError
from exabot.geometry import Point, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.drawing.table import table_art
from exabot.puzzles.solitaire.practice.launch import READY, TITLE
from exabot.puzzles.solitaire.practice.table import DEAL_SECONDS, PracticeTable, shuffled_deals

# Otherwise importing pygame prints a greeting.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

Pair = tuple[int, int]

_FRAMES_A_SECOND = 60
_SMALLEST_GAME = (1366, 768)
_SIDES = range(100, 8193)
_SHARE_OF_SCREEN = 0.8
_INVISIBLE_DRIVERS = ("dummy", "offscreen")
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SDL_HINTS = {
    # Real pixels: Windows would stretch and blur the window of an unaware program.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": "exabot",
}


class TableWindow:
    """A resizable window in which the mouse plays the table."""

    def __init__(self, table: PracticeTable, size: Pair | None, at: Pair | None) -> None:
        self._table = table
        self._surface = _open(size, at)
        self._pointer, self._down = pygame.mouse.get_pos(), False
        self._drawn: tuple[Scene, Pair] | None = None

    def run(self, on_shown: Callable[[], None]) -> None:
        """Play until the window is closed."""
        clock = pygame.time.Clock()
        try:
            self._show()
            on_shown()
            while not pygame.event.get(pygame.QUIT):
                for event in pygame.event.get(exclude=pygame.QUIT):
                    self._handle(event)
                self._sample()
                self._show()
                clock.tick(_FRAMES_A_SECOND)
        finally:
            pygame.quit()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._pointer = event.pos
        elif event.type in _BUTTON_EVENTS and event.button == pygame.BUTTON_LEFT:
            self._pointer, self._down = event.pos, event.type == pygame.MOUSEBUTTONDOWN
            # At once, so that a click shorter than a frame still counts.
            self._sample()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._table.escape()
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None

    def _sample(self) -> None:
        view = Transform.fitting(layout.SCREEN, *self._surface.get_size())
        self._table.sample(
            time.perf_counter(), view.inverse.point(Point(*self._pointer)), self._down
        )

    def _show(self) -> None:
        scene, size = self._table.scene(self._table.now), self._surface.get_size()
        if self._drawn != (scene, size):
            picture = table_art(*size).draw(scene)
            self._surface.blit(pygame.image.frombuffer(picture.data, size, "BGR"), (0, 0))
            pygame.display.flip()
            self._drawn = scene, size


def fitting_size(screen: Pair) -> Pair:
    """Most of the screen, but no smaller than the game's smallest window if there is room."""
    room = Transform.fitting(layout.SCREEN, *screen).scale
    smallest = Transform.fitting(layout.SCREEN, *_SMALLEST_GAME).scale
    scale = min(room, max(smallest, room * _SHARE_OF_SCREEN))
    width, height = math.ceil(layout.SCREEN.width * scale), round(layout.SCREEN.height * scale)
    return min(width, screen[0]), height


def _open(size: Pair | None, at: Pair | None) -> pygame.Surface:
    os.environ.update(_SDL_HINTS)
    if at:
        os.environ["SDL_VIDEO_WINDOW_POS"] = f"{at[0]},{at[1]}"
    try:
        pygame.display.init()
        if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
            raise NotReadyError("there is no display")
        pygame.display.set_caption(TITLE)
        size = size or fitting_size(pygame.display.get_desktop_sizes()[0])
        return pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise NotReadyError(str(error)) from error


def size(text: str) -> Pair:
    width, height = map(int, text.lower().split("x"))
    if width not in _SIDES or height not in _SIDES:
        raise argparse.ArgumentTypeError(f"each side is {_SIDES[0]} to {_SIDES[-1]} pixels")
    return width, height


def position(text: str) -> Pair:
    x, y = map(int, text.split(","))
    return x, y


def duration(text: str) -> float:
    if not 0 <= (seconds := float(text)) < math.inf:
        raise argparse.ArgumentTypeError("give 0 or more seconds")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m exabot.puzzles.solitaire.practice", description="Play the solitaire."
    )
    parser.add_argument("--size", type=size, metavar="WxH", help="default: to fit the screen")
    parser.add_argument("--at", type=position, metavar="X,Y", help="default: centred")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same deals")
    parser.add_argument(
        "--deal-seconds",
        type=duration,
        default=DEAL_SECONDS,
        metavar="S",
        help="default: %(default)s",
    )
    options = parser.parse_args()
    table = PracticeTable(shuffled_deals(options.seed), options.deal_seconds)
    try:
        window = TableWindow(table, options.size, options.at)
    except NotReadyError as error:
        raise SystemExit(error) from None
    window.run(on_shown=lambda: print(READY, flush=True))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
