"""Finding and reading a board in the frames of a live screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from exabot.devices import Frame
from exabot.shapes import Box, Image
from exabot.vision.observation import Observation
from exabot_solver.puzzles import with_goal

MARGIN = 0.2
"""How much is watched round the board, as a share of its size."""


class ScreenReader:
    """Reads each frame as a picture by itself. Both methods raise `UnreadableError`."""

    def __init__(self, read: Callable[[Image], Observation[Any]], goal: str | None = None) -> None:
        self._read, self._goal = read, goal

    def find(self, frame: Frame) -> Box:
        """The part of the desktop to watch."""
        area = frame.to_desktop.box(self._read(frame.image).area)
        return area.grown(MARGIN * min(area.width, area.height))

    def read(self, frame: Frame) -> Observation[Any]:
        observation = self._read(frame.image)
        return replace(observation, board=with_goal(observation.board, self._goal))
