"""The practice table in a window. Only this module knows pygame.

Its one argument holds those of `main`, as JSON.
"""

import contextlib
import json
import math
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import cast

from exabot.geometry import Point, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.artwork import HINT, RESTART, UNDO
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.practice import READY, TITLE
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot.puzzles.solitaire.practice.trainer import Trainer
from exabot_solver import Solitaire, parse_board
from exabot_solver.solitaire.rules import shuffled_deals

# Otherwise importing pygame prints a greeting.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

Pair = tuple[int, int]

_FRAMES_A_SECOND = 60
_SMALLEST_GAME = (1366, 768)
_SHARE_OF_SCREEN = 0.8
_INVISIBLE_DRIVERS = ("dummy", "offscreen")
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_KEYS = {pygame.K_u: UNDO, pygame.K_r: RESTART, pygame.K_h: HINT}
# Z is for Ctrl-Z.
_KEYS |= dict.fromkeys((pygame.K_z, pygame.K_BACKSPACE), UNDO)
_SDL_HINTS = {
    # Real pixels: Windows would stretch and blur the window of an unaware program.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": "exabot",
}


class TableWindow:
    """A resizable window in which the mouse plays the table."""

    def __init__(self, table: PracticeTable) -> None:
        self._table, self._surface = table, _open()
        self._pointer, self._down = pygame.mouse.get_pos(), False
        self._drawn: tuple[Scene, Pair] | None = None

    def run(self) -> None:
        """Play until the window is closed."""
        clock = pygame.time.Clock()
        try:
            self._show()
            print(READY, flush=True)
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
        elif event.type == pygame.KEYDOWN and event.key in _KEYS:
            if isinstance(self._table, Trainer):
                self._table.actions[_KEYS[event.key]]()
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


def _open() -> pygame.Surface:
    """Exits with the reason if it cannot."""
    os.environ.update(_SDL_HINTS)
    try:
        pygame.display.init()
        if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
            sys.exit("there is no display")
        pygame.display.set_caption(TITLE)
        size = fitting_size(pygame.display.get_desktop_sizes()[0])
        return pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        sys.exit(str(error))


def main(seed: int | None, manual: bool, board: str | None) -> None:
    first = [cast(Solitaire, parse_board(board))] if board else []
    deals = chain(first, shuffled_deals(seed))
    table = Trainer(deals, ThreadPoolExecutor(1)) if manual else PracticeTable(deals)
    with contextlib.suppress(KeyboardInterrupt):
        TableWindow(table).run()
    # An ordinary exit would wait for any search that is still running.
    os._exit(0)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
