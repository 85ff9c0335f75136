"""A sliding board as a picture."""

import numpy as np

from exabot.drawing.animation import Animation
from exabot.drawing.canvas import INK, PAPER, SURROUND, Canvas, text_width
from exabot.drawing.motion import partway
from exabot.geometry import Box, Image, Point, Transform
from exabot.vision.observation import Observation
from exabot_solver.sliding.rules import BLANK, Sliding

_LARGEST_TILE, _LARGEST_BOARD = 104, 760
_MARGIN = 20
_TILE = Box(0, 0, 1, 1).grown(-0.04)
_AT_HOME = (214, 190, 134)


class SlidingArt:
    """Draws the positions of one board. A tile turns gold when it is at home."""

    def __init__(self, board: Sliding) -> None:
        self._side = min(_LARGEST_TILE, _LARGEST_BOARD // max(board.width, board.height))
        widest = text_width(str(max(board.tiles)), 1)
        self._font_size = min(0.44, 0.7 / widest)
        self._squares = {
            (tile, at_home): self._paint_square(tile, at_home)
            for tile in board.tiles
            for at_home in (False, True)
            if tile != BLANK
        }
        self._corners = [
            Point(_MARGIN + column * self._side, _MARGIN + row * self._side)
            for row in range(board.height)
            for column in range(board.width)
        ]
        height, width = (count * self._side + 2 * _MARGIN for count in (board.height, board.width))
        self._tray = np.full((height, width, 3), SURROUND[::-1], np.uint8)

    def draw(self, board: Sliding, move: int | None = None, progress: float = 0) -> Image:
        """The board, with the tile `move` partway into the blank."""
        picture = self._tray.copy()
        for place, (tile, wanted) in enumerate(zip(board.tiles, board.goal_tiles, strict=True)):
            if tile == BLANK:
                continue
            corner = self._corners[place]
            if tile == move:
                corner = partway(corner, self._corners[board.tiles.index(BLANK)], progress)
            left, top = map(round, corner)
            square = self._squares[tile, tile == wanted]
            picture[top : top + self._side, left : left + self._side] = square
        return picture

    def _paint_square(self, tile: int, at_home: bool) -> Image:
        canvas = Canvas(self._side, self._side, Transform.uniform(self._side), SURROUND)
        canvas.box(_TILE, _AT_HOME if at_home else PAPER, radius=0.08)
        canvas.text(str(tile), _TILE.centre, self._font_size, INK)
        return canvas.image()


def draw_sliding(board: Sliding) -> Image:
    return SlidingArt(board).draw(board)


def draw(board: Sliding) -> tuple[Image, Observation[Sliding]]:
    picture = draw_sliding(board)
    height, width = picture.shape[:2]
    return picture, Observation(board, Box(0, 0, width, height).grown(-_MARGIN))


def middle_of(observation: Observation[Sliding], tile: int) -> Point:
    """Where the tile, or the blank, is in the picture."""
    board = observation.board
    to_picture = Transform.between(Box(0, 0, board.width, board.height), observation.area)
    row, column = divmod(board.tiles.index(tile), board.width)
    return to_picture.point(Point(column + 0.5, row + 0.5))


def arrow(observation: Observation[Sliding], move: int) -> tuple[Point, Point]:
    """From beside the tile's number to the middle of the blank."""
    blank = middle_of(observation, BLANK)
    return partway(middle_of(observation, move), blank, 0.35), blank


def animation(board: Sliding, smooth: bool) -> Animation:
    tiles = SlidingArt(board)
    return Animation(tiles.draw, tiles.draw, frames_a_move=5, pause_ms=60)
