"""A sliding board as a picture."""

from itertools import product

import cv2
import numpy as np

from exabot.drawing.animation import Animation, partway
from exabot.drawing.canvas import INK, PAPER, SURROUND, Canvas, text_width
from exabot.drawing.page import Cutouts
from exabot.geometry import Box, Image, Point, Transform
from exabot.vision.observation import Observation, Seen
from exabot_solver.sliding.rules import BLANK, Sliding

_LARGEST_TILE_PIXELS = 104
_LARGEST_BOARD_PIXELS = 760
_PAGE_BOARD_PIXELS = 1200
_MARGIN = 20
_TILE = Box(0, 0, 1, 1).grown(-0.04)
_AT_HOME = (214, 190, 134)


class SlidingArt:
    """Draws the positions of one board, with the tiles that were `seen` or else with numbers."""

    def __init__(self, board: Sliding, seen: Seen | None = None) -> None:
        side = min(_LARGEST_TILE_PIXELS, _LARGEST_BOARD_PIXELS // max(board.width, board.height))
        self._faces = _faces(board, seen, side)
        down, across = next(iter(self._faces.values())).shape[:2]
        self._corners = [
            Point(_MARGIN + column * across, _MARGIN + row * down)
            for row in range(board.height)
            for column in range(board.width)
        ]
        size = (board.height * down + 2 * _MARGIN, board.width * across + 2 * _MARGIN, 3)
        self._tray = np.full(size, SURROUND[::-1], np.uint8)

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
            face = self._faces[tile, tile == wanted]
            picture[top : top + face.shape[0], left : left + face.shape[1]] = face
        return picture


def _faces(board: Sliding, seen: Seen | None, side: int) -> dict[tuple[int, bool], Image]:
    """By tile, and by whether it is at home, where a drawn tile turns gold."""
    return _cut_faces(*seen, side) if seen else _numbered_faces(board, side)


def _numbered_faces(board: Sliding, side: int) -> dict[tuple[int, bool], Image]:
    font_size = min(0.44, 0.7 / text_width(str(max(board.tiles)), 1))
    faces = {}
    for tile, at_home in product(set(board.tiles) - {BLANK}, (False, True)):
        canvas = Canvas(side, side, Transform.uniform(side), SURROUND)
        canvas.box(_TILE, _AT_HOME if at_home else PAPER, radius=0.08)
        canvas.text(str(tile), _TILE.centre, font_size, INK)
        faces[tile, at_home] = canvas.image()
    return faces


def _cut_faces(
    image: Image, observation: Observation[Sliding], side: int
) -> dict[tuple[int, bool], Image]:
    faces = {}
    for text, box in observation.labels:
        scale = side / max(box.width, box.height)
        size = round(box.width * scale), round(box.height * scale)
        face = cv2.resize(image[box.moved(0.5, 0.5).slices], size, interpolation=cv2.INTER_AREA)
        faces[int(text), False] = faces[int(text), True] = np.asarray(face[..., :3], np.uint8)
    return faces


def draw(board: Sliding) -> Seen:
    picture = SlidingArt(board).draw(board)
    return picture, Observation(board, Box.of(picture).grown(-_MARGIN))


def outline(observation: Observation[Sliding], tile: int) -> Box:
    """Where the tile, or the blank, is in the picture."""
    board = observation.board
    to_picture = Transform.between(Box(0, 0, board.width, board.height), observation.area)
    row, column = divmod(board.tiles.index(tile), board.width)
    return to_picture.box(Box(column, row, 1, 1))


def middle_of(observation: Observation[Sliding], tile: int) -> Point:
    return outline(observation, tile).centre


def arrow(observation: Observation[Sliding], move: int) -> tuple[Point, Point]:
    """From beside the tile's number to the middle of the blank."""
    blank = middle_of(observation, BLANK)
    return partway(middle_of(observation, move), blank, 0.35), blank


def animation(board: Sliding, smooth: bool, seen: Seen | None) -> Animation:
    tiles = SlidingArt(board, seen)
    return Animation(tiles.draw, tiles.draw, frames_a_move=5, pause_ms=60)


def cutouts(board: Sliding, seen: Seen | None) -> Cutouts:
    faces = _faces(board, seen, _PAGE_BOARD_PIXELS // max(board.width, board.height))
    cell = Box.of(next(iter(faces.values())))
    places = [
        cell.moved(column * cell.width, row * cell.height)
        for row, column in product(range(board.height), range(board.width))
    ]
    area = Box.around(places)

    def pieces(position: Sliding) -> dict[Box, tuple[int, bool]]:
        cells = zip(places, position.tiles, position.goal_tiles, strict=True)
        return {place: (tile, tile == wanted) for place, tile, wanted in cells if tile != BLANK}

    return Cutouts(
        pieces, lambda face: Canvas.over(faces[face]), lambda position: Observation(position, area)
    )
