"""Reads a sliding board whose tiles are cut from a picture, given that picture: the goal.

A *cell* is a place on the board, and a *piece* is the part of the goal that one tile shows.
"""

from collections.abc import Iterator

import cv2
import lap
import numpy as np
from numpy.typing import NDArray

from exabot.errors import NotFoundError, UnclearError, UnreadableError
from exabot.geometry import Box, Image
from exabot.puzzles.sliding.seams import Floats, Seams, Tiling
from exabot.vision.assignment import Kinds, MismatchError, TieError, assign
from exabot.vision.choice import around, choose_board
from exabot.vision.observation import Label, Observation
from exabot_solver.sliding.rules import BLANK, Sliding

Patches = NDArray[np.float32]
"""Cells or pieces row by row, each as a small square picture."""

_SAMPLES = 24
_MOST_TILINGS, _MOST_FRAMES, _MOST_TRIES = 120, 40, 6
_ROUGH_MATCH = 0.6
"""Tiles are further from their pieces than this share of the pieces' spread only by mistake."""
_CLOSE_MATCH = 0.3
_ALIKE, _ALIKE_ANYWHERE = 1.5, 10
"""Pieces are alike if they differ by fewer colour levels than this on the whole, and anywhere."""
_NEAR_TIE, _CLEAR_LEAD = 3, 0.5
_MOST_SPOILT = 0.12
"""The share of a tile that a pointer, a number or a glint may hide."""
_PLAIN = 3
_BRIGHTNESS = np.array([0.11, 0.59, 0.30], np.float32)
_TONES = 0.5 * np.eye(3, dtype=np.float32) + 0.5 * _BRIGHTNESS
"""JPEG smears colour but keeps brightness, so a difference in brightness counts for more."""


def read_picture_tiles(image: Image, goal_image: Image) -> Observation[Sliding]:
    """The board, with its tiles numbered by their places in the goal."""
    return locate_board(image, goal_image).read(image)


def locate_board(image: Image, goal_image: Image) -> "PictureBoard":
    """Find the board that is cut from the goal: a picture, or a screenshot that shows it."""
    seams = Seams(image)
    cells = {tiling: seams.colours(tiling) for tiling, _ in seams.tilings(_MOST_TILINGS)}
    found: list[tuple[Observation[Sliding], PictureBoard]] = []
    doubts: list[UnclearError] = []
    for matches in _matches(cells, goal_image):
        shuffled: list[Observation[Sliding]] = []
        for tiling, frame in matches:
            if any(seen.area.contains(tiling.area.centre) for seen in shuffled):
                continue
            try:
                board = _aligned(image, tiling, goal_image, frame)
                found.append((seen := board.read(image), board))
                shuffled += [] if seen.board.won else [seen]
            except UnreadableError as refusal:
                doubts += [refusal] if isinstance(refusal, UnclearError) else []
        if shuffled:
            meant = choose_board(shuffled)
            return next(board for seen, board in found if seen is meant)
    # A solved board may be a preview, beside the real one that is in doubt.
    for seen, board in sorted(found, key=lambda each: -len(each[0].labels)):
        if all(doubt.place and seen.area.contains(doubt.place.centre) for doubt in doubts):
            return board
    raise doubts[0] if doubts else _no_match(seams)


def _no_match(seams: Seams) -> UnreadableError:
    if tiling := _tiled_picture(seams):
        return UnreadableError(
            f"the tiles {around(tiling.area)} are not cut from the goal picture", tiling.area
        )
    return NotFoundError("the picture shows no sliding board that is cut from the goal picture")


def ask_for_goal(image: Image) -> None:
    """For a picture in which no board was read: raise `UnreadableError` if it shows tiles."""
    if tiling := _tiled_picture(Seams(image)):
        raise UnreadableError(
            f"there are {tiling.rows} rows of {tiling.columns} tiles {around(tiling.area)}, but no "
            "numbers that can be read; if they are cut from a picture, give the whole of it as "
            "the goal picture, with --goal",
            tiling.area,
        )


def _tiled_picture(seams: Seams) -> Tiling | None:
    """A clear grid with a plain cell, in which most cells are unlike all the others."""
    for tiling, contrast in seams.tilings(5):
        cells = seams.colours(tiling, parts=6)
        apart = _distances(cells, cells) + 255 * np.eye(len(cells))
        detail = cells.reshape(len(cells), -1, 3).std(axis=1).max(axis=1)
        if (
            contrast > 0.4
            and min(tiling.rows, tiling.columns) >= 3
            and np.mean((apart.min(axis=1) > 6) & (detail > _PLAIN)) > 0.6
        ):
            return tiling
    return None


def _matches(cells: dict[Tiling, Floats], image: Image) -> Iterator[list[tuple[Tiling, Box]]]:
    """Where the picture may be: all of the file or its middle square, or else a part of it."""
    height, width = image.shape[:2]
    side = min(height, width)
    square = Box((width - side) / 2, (height - side) / 2, side, side)
    seams = Seams(image)
    yield _likeliest(cells, seams, list(dict.fromkeys([Box(0, 0, width, height), square])))
    yield _likeliest(cells, seams, seams.frames(_MOST_FRAMES))


def _likeliest(
    cells: dict[Tiling, Floats], goal: Seams, frames: list[Box]
) -> list[tuple[Tiling, Box]]:
    """The grids and parts of the goal whose colours agree best, cell for piece in any order."""
    pieces: dict[Tiling, tuple[Floats, float]] = {}
    shuffled: list[tuple[float, Tiling, Box]] = []
    in_order: list[tuple[float, Tiling, Box]] = []
    for tiling, colours in cells.items():
        for frame in frames:
            cut = tiling._replace(area=frame)
            if cut not in pieces:
                own = goal.colours(cut)
                pieces[cut] = own, _spread(own)
            own, spread = pieces[cut]
            apart = _distances(colours, own)
            nearest = np.sort([apart.min(axis=0), apart.min(axis=1)])[:, :-1]
            misfit = (np.sqrt(np.mean(nearest**2)) + 1) / spread
            if misfit < _ROUGH_MATCH:
                moved = np.sum(apart.diagonal() > 2 * apart.min(axis=1) + _ALIKE) > 1
                (shuffled if moved else in_order).append((misfit, tiling, frame))
    best = sorted(shuffled)[:_MOST_TRIES] + sorted(in_order)[:_MOST_TRIES]
    return [(tiling, frame) for _, tiling, frame in sorted(best)]


class _Cutter:
    """Cuts a part of a picture into patches. `layout` is adjusted until they fit."""

    def __init__(self, tiling: Tiling) -> None:
        area, self.rows, self.columns = tiling
        pitch = np.array([area.width / self.columns, area.height / self.rows])
        self.layout = np.array([area.centre, pitch, pitch])
        """Across and down: the grid's centre, from cell to cell, and the size of a patch."""
        self._crop = area.grown(pitch.max() / 4)
        places = np.indices((self.rows, self.columns)).reshape(2, -1)[::-1].T
        self.places = places - places.mean(axis=0)

    def shrink(self, image: Image) -> tuple[Patches, Floats, Floats]:
        """The part of the picture at about two pixels a sample, its corner, and its scale."""
        crop = self._crop.overlap(Box(0, 0, image.shape[1], image.shape[0]))
        left, top, right, bottom = map(round, (crop.x, crop.y, crop.right, crop.bottom))
        if right <= left or bottom <= top:
            raise NotFoundError("the sliding board lies outside the picture")
        # Whole factors are several times as quick as others.
        step = np.maximum(1, self.layout[1] // (1.5 * _SAMPLES))
        part: cv2.typing.MatLike = image[top:bottom, left:right]
        part = cv2.resize(part, None, None, 1 / step[0], 1 / step[1], cv2.INTER_AREA)[..., :3]
        blur = np.sqrt(np.maximum((0.45 * self.layout[1] / step / _SAMPLES) ** 2, 0.1))
        tones = cv2.transform(part.astype(np.float32), _TONES)
        soft = cv2.GaussianBlur(tones, (0, 0), blur[0], sigmaY=blur[1])
        return np.asarray(soft, np.float32), np.array([left, top]), step

    def cut(self, shrunk: tuple[Patches, Floats, Floats]) -> Patches:
        picture, corner, step = shrunk
        centre, pitch, size = self.layout
        at = centre + pitch * self.places[:, None] + size * _WITHIN[:, None]
        x, y = ((at - corner) / step - 0.5).astype(np.float32).transpose(2, 0, 1)
        shape = (len(x), _SAMPLES, _SAMPLES)
        x, y = (np.broadcast_to(v, shape).reshape(-1, _SAMPLES) for v in (x[:, None], y[..., None]))
        patches = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(patches, np.float32).reshape(*shape, 3)

    def box(self, cell: int) -> Box:
        centre, pitch, _ = self.layout
        return Box(*(centre + pitch * (self.places[cell] - 0.5)).tolist(), *pitch.tolist())

    @property
    def area(self) -> Box:
        last = self.box(-1)
        return Box.between(*self.box(0).corner, last.right, last.bottom)

    def name(self, cell: int) -> str:
        return f"row {cell // self.columns + 1}, column {cell % self.columns + 1}"


_WITHIN = (np.arange(_SAMPLES) + 0.5) / _SAMPLES - 0.5
"""Where the samples lie in a patch, from its middle."""


def _aligned(image: Image, tiling: Tiling, goal_image: Image, frame: Box) -> "PictureBoard":
    """Shift and scale both grids until cells and pieces coincide, by Lucas and Kanade's method.

    That settles whether a frame hides the rim of a piece, or the piece is shrunk to fit inside it.
    """
    board, goal = _Cutter(tiling), _Cutter(tiling._replace(area=frame))
    shot, picture = board.shrink(image), goal.shrink(goal_image)
    for stride, rim in ((3, 1), (3, 1), (2, 2), (2, 2), (1, 3), (1, 3)):
        cells, pieces = (_coarse(each, stride) for each in (board.cut(shot), goal.cut(picture)))
        inner = np.s_[:, rim:-rim, rim:-rim]
        at, shown = _pairs(_distances(cells[inner], pieces[inner]))
        cells, pieces = cells[at] @ _BRIGHTNESS, pieces[shown] @ _BRIGHTNESS
        error = (pieces - cells)[inner]
        error -= np.median(error)
        within = _WITHIN.reshape(-1, stride).mean(axis=1)[rim:-rim]
        terms = []
        for axis, offset in enumerate((within, within[:, None])):
            slope = np.gradient(cells + pieces, axis=2 - axis)[inner] * _SAMPLES / stride / 2
            here, there = (
                each[:, axis, None, None] for each in (board.places[at], goal.places[shown])
            )
            terms += [slope, slope * here, slope * offset, -slope * there]
        weight = 1 / np.sqrt(1 + (error / (2 * np.abs(error).mean() + 1)) ** 2)
        slopes = (np.array(terms) * weight).reshape(8, -1)
        normal = slopes @ slopes.T
        damping = np.eye(8) * (1e-3 * normal.diagonal().mean() + 1)
        change = np.linalg.solve(normal + damping, slopes @ (error * weight).ravel())
        change = change.reshape(2, 4).T.clip(-0.08, 0.08)
        board.layout += change[:3] * board.layout[2]
        goal.layout[1] += change[3] * goal.layout[2]
    return PictureBoard(board, board.cut(shot), goal.cut(picture))


class PictureBoard:
    """A board whose place and pieces are known, so that it can be read again quickly."""

    def __init__(self, cutter: _Cutter, cells: Patches, pieces: Patches) -> None:
        self._cutter = cutter
        self.area = cutter.area
        inner = np.s_[:, 3:-3, 3:-3]
        at, shown = _pairs(_distances(cells[inner], pieces[inner]))
        self._pieces = pieces = pieces + np.median(
            (cells[at] - pieces[shown])[inner], axis=(0, 1, 2)
        )
        # Where many tiles differ from their pieces there is a frame or a badge, which is left out.
        error = np.quantile(np.abs(cells[at] - pieces[shown]).max(axis=3), 0.7, axis=0)
        self._clear = error <= 2 * np.quantile(error, 0.3) + 1
        self._shown = pieces[:, self._clear]
        self._spread = _spread(self._shown)
        count = len(pieces)
        self._alike = _distances(self._shown, self._shown) < _ALIKE
        for one, other in np.argwhere(self._alike):
            self._alike[one, other] = (
                np.abs(self._shown[one] - self._shown[other]).max() < _ALIKE_ANYWHERE
            )
        chained = np.linalg.matrix_power(self._alike, count)
        self._kinds: Kinds = chained.argmax(axis=1)
        column = pieces.reshape(-1, _SAMPLES, 3)
        near = cv2.morphologyEx(column, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self._leeway = 12 + 0.5 * near.reshape(pieces.shape)[:, self._clear].max(axis=2)

    def read(self, image: Image, expected: Sliding | None = None) -> Observation[Sliding]:
        """The board as it is now. Alike tiles keep the numbers that they have in `expected`."""
        cells = self._cutter.cut(self._cutter.shrink(image))[:, self._clear]
        apart = _distances(cells, self._shown)
        at, shown = _pairs(apart)
        spoilt = self._spoilt(cells[at], shown) > _MOST_SPOILT
        if spoilt.mean() > 0.35 or np.median(apart[at, shown]) + 1 > _CLOSE_MATCH * self._spread:
            raise NotFoundError("the sliding board no longer shows the goal picture", self.area)
        if spoilt.any():
            raise self._doubt(at[spoilt.argmax()], "is hidden, sliding, or not in the goal picture")
        blank = self._blank(cells, apart, at, shown, expected)
        board = self._board(apart, blank, expected)
        placed = enumerate(board.tiles)
        labels = [
            Label(str(tile), self._cutter.box(cell)) for cell, tile in placed if tile != BLANK
        ]
        return Observation(board, self.area, tuple(labels))

    def _spoilt(self, cells: Patches, pieces: Kinds) -> Floats:
        """The share of each cell that is unlike its piece, even if lit up under the pointer."""
        error = cells - self._shown[pieces]
        detail = self._shown[pieces].std(axis=1).mean(axis=1)[:, None, None]
        error -= error.mean(axis=1, keepdims=True).clip(-detail, detail)
        return np.asarray((np.abs(error).max(axis=2) > self._leeway[pieces]).mean(axis=1))

    def _blank(
        self, cells: Patches, apart: Floats, at: Kinds, shown: Kinds, expected: Sliding | None
    ) -> int:
        """The cell that shows no piece."""
        count = len(cells)
        blank, missing = (int(np.setdiff1d(range(count), used)[0]) for used in (at, shown))
        fits = np.full(count, np.median(apart[at, shown]))
        fits[shown] = apart[at, shown]
        spoilt = self._spoilt(cells[[blank]], np.array([missing]))[0]
        plain = cells.std(axis=1).max(axis=1) < _PLAIN
        if spoilt < (_MOST_SPOILT if plain[blank] else 0.5):
            if spoilt > _MOST_SPOILT:
                raise self._doubt(blank, "is partly hidden")
            # Every piece shows: the goal has a blank too, or the game has filled it in.
            holders = np.full(count, blank)
            holders[shown], fits[missing] = at, apart[blank, missing]
            whole = bool(np.all(apart.diagonal() <= apart.min(axis=1) + _ALIKE))
            if whole and expected:
                return expected.goal_tiles.index(BLANK)
            missing = self._odd_piece(plain[holders], whole)
            blank = int(holders[missing])
        rivals = apart[blank] < 1.5 * fits + _ALIKE
        rivals[missing] = False
        if rivals.any():
            raise self._doubt(blank, "may be the blank, but it looks just like a tile")
        return blank

    def _odd_piece(self, plain: NDArray[np.bool_], whole: bool) -> int:
        """The goal's own blank: a corner that does not continue the pieces beside it."""
        grid = self._pieces.reshape(self._cutter.rows, -1, _SAMPLES, _SAMPLES, 3)
        corners = np.arange(len(plain)).reshape(grid.shape[:2])[[0, 0, -1, -1], [0, -1, 0, -1]]
        jumps = []
        for turned in (
            grid,
            grid[:, ::-1, :, ::-1],
            grid[::-1, :, ::-1],
            grid[::-1, ::-1, ::-1, ::-1],
        ):
            beside = turned[0, 0, 3:-3, -4] - turned[0, 1, 3:-3, 3]
            below = turned[0, 0, -4, 3:-3] - turned[1, 0, 3, 3:-3]
            jumps.append(np.quantile(np.abs([beside, below]).max(axis=2), 0.25))
        odd = np.array(jumps) * np.where(plain[corners], 4, 0 if whole else 1)
        second, first = np.sort(odd)[-2:]
        if first > 2 * second + 30:
            return int(corners[odd.argmax()])
        if whole:
            raise NotFoundError("the picture is whole", self.area)
        if plain.sum() == 1 and plain[-1]:
            return len(plain) - 1
        raise UnclearError(
            f"the sliding board {around(self.area)} has no blank that can be told from its tiles",
            self.area,
        )

    def _board(self, apart: Floats, blank: int, expected: Sliding | None) -> Sliding:
        """Hand out the pieces. The blank takes the one that is left over."""
        count, kinds = len(apart), self._kinds
        costs = apart - apart.min(axis=1, keepdims=True)
        costs[blank] = 0
        by_kind = np.full((count, count), 1e3)
        np.minimum.at(by_kind.T, kinds, costs.T)
        try:
            held = assign(by_kind, kinds, near_tie=_NEAR_TIE, clear_lead=_CLEAR_LEAD)
        except (MismatchError, TieError) as error:
            raise self._doubt(error.place, "looks too much like another tile") from None

        # Of alike tiles, each is taken for the one that has least far to go.
        places = self._cutter.places
        costs += 0.005 * np.abs(places[:, None] - places).sum(axis=2) ** 2 - 0.1 * np.eye(count)
        costs[blank, [0, -1]] -= 1, 2
        if expected:
            homes = {tile: place for place, tile in enumerate(expected.goal_tiles)}
            costs[range(count), [homes[tile] for tile in expected.tiles]] -= 2 * _ALIKE
            costs[blank, homes[BLANK]] = -100
        costs[held[:, None] != kinds] = 1e3
        pieces = lap.lapjv(costs)[1]
        if not _can_be_solved(pieces, blank, self._cutter.columns):
            extra = costs[:, pieces] - costs[np.arange(count), pieces][:, None]
            swaps = np.where(self._alike[np.ix_(pieces, pieces)], extra + extra.T, np.inf)
            swaps[blank] = swaps[:, blank] = np.inf
            np.fill_diagonal(swaps, np.inf)
            one, other = divmod(int(swaps.argmin()), count)
            pieces[[one, other]] = pieces[[other, one]]
        missing = pieces[blank]
        # Numbers must run on without a gap, so only a missing first piece keeps its number unused.
        goal = np.arange(count) + 1 - (np.arange(count) > missing) * (missing > 0)
        goal[missing] = BLANK
        shape = (-1, self._cutter.columns)
        return Sliding(goal[pieces].reshape(shape).tolist(), goal.reshape(shape).tolist())

    def _doubt(self, cell: int, fault: str) -> UnclearError:
        return UnclearError(
            f"the sliding board {around(self.area)} is not certain: "
            f"the tile in {self._cutter.name(cell)} {fault}",
            self._cutter.box(cell),
        )


def _can_be_solved(pieces: Kinds, blank: int, columns: int) -> bool:
    """Each move is a swap, and takes the blank one step."""
    swaps = np.triu(pieces[:, None] > pieces).sum()
    return bool(
        (swaps + sum(divmod(blank, columns)) + sum(divmod(pieces[blank], columns))) % 2 == 0
    )


def _coarse(patches: Patches, stride: int) -> Patches:
    side = _SAMPLES // stride
    column = patches.reshape(-1, _SAMPLES, 3)
    small = cv2.resize(column, (side, side * len(patches)), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(-1, side, side, 3)


def _distances(cells: Patches | Floats, pieces: Patches | Floats) -> Floats:
    """By cell and by piece: the root mean square of their difference, in colour levels."""
    one, other = (each.reshape(len(each), -1).astype(float) for each in (cells, pieces))
    squares = (one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T
    return np.asarray(np.sqrt(np.abs(squares) / one.shape[1]))


def _spread(pieces: Patches | Floats) -> float:
    """How far the pieces are from their mean, but for the oddest, which may be a blank."""
    squares = ((pieces - np.median(pieces, axis=0)) ** 2).reshape(len(pieces), -1).mean(axis=1)
    return float(np.sqrt(np.sort(squares)[:-1].mean())) + 1e-3


def _pairs(apart: Floats) -> tuple[Kinds, Kinds]:
    """The cells and their pieces in the best match that leaves out one of each."""
    padded = np.pad(apart, (0, 1))
    padded[-1, -1] = 1e6
    pieces = lap.lapjv(padded)[1][:-1]
    cells = np.flatnonzero(pieces < len(apart))
    return cells, pieces[cells]
