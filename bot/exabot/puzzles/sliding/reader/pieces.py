"""Tells which piece of the goal picture each cell of a board shows, once the board is found.

A *cell* is a place on the board, and a *piece* is the part of the goal that one tile bears.
"""

from itertools import combinations
from typing import NamedTuple

import cv2
import lap
import numpy as np
from numpy.typing import NDArray

from exabot.errors import NotFoundError, UnclearError
from exabot.geometry import Box, Image
from exabot.puzzles.sliding.reader.badges import printed_numbers
from exabot.puzzles.sliding.reader.seams import Floats, Tiling
from exabot.vision.assignment import Kinds, MismatchError, TieError, assign
from exabot.vision.observation import Label, Observation, around
from exabot_solver.sliding.rules import BLANK, Sliding
from exabot_solver.sliding.solving import alike_tiles

Patches = NDArray[np.float32]
"""Cells or pieces row by row, each as a small square picture, or as some of its samples."""

_SAMPLES = 24
_WITHIN = (np.arange(_SAMPLES) + 0.5) / _SAMPLES - 0.5
"""Where the samples lie in a patch, from its middle."""
_INNER = np.s_[:, 3:-3, 3:-3]
_BRIGHTNESS = np.array([0.11, 0.59, 0.30], np.float32)
_TONES = 0.5 * np.eye(3, dtype=np.float32) + 0.5 * _BRIGHTNESS
"""JPEG smears colour but keeps brightness, so a difference in brightness counts for more."""

ALIKE_LEVELS = 1.5
"""Alike pieces differ by less than this on average."""
VISIBLE_LEVELS = 12
"""Alike pieces differ nowhere by this much."""
NEAR_TIE_LEVELS = 3
CLEAR_LEAD_LEVELS = 0.5
MAX_MISFIT_SHARE = 0.3
"""Cells are nearer to their own pieces than this share of the pieces' spread."""
MAX_HIDDEN_SHARE = 0.12
"""The share of a tile that a pointer, a number or a glint may hide."""
_FORBIDDEN = 1e6
MAX_BETTER_NEIGHBOURS_SHARE = 0.2
"""In a whole picture, hardly any piece continues another better than its true neighbour does."""


def distances(cells: Patches | Floats, pieces: Patches | Floats) -> Floats:
    """By cell and by piece: the root mean square of their difference, in colour levels."""
    one, other = (each.reshape(len(each), -1).astype(float) for each in (cells, pieces))
    squares = (one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T
    return np.asarray(np.sqrt(np.abs(squares) / one.shape[1]))


def spread(pieces: Patches | Floats) -> float:
    """How far the pieces are from their mean, but for the oddest, which may be a blank."""
    squares = ((pieces - pieces.mean(axis=0)) ** 2).reshape(len(pieces), -1).mean(axis=1)
    return float(np.sqrt(np.sort(squares)[:-1].mean())) + 1e-3


def best_pairs(apart: Floats) -> tuple[Kinds, Kinds]:
    """The cells and their pieces in the best match that leaves out one of each."""
    padded = np.zeros((len(apart) + 1,) * 2)
    padded[:-1, :-1], padded[-1, -1] = apart, _FORBIDDEN
    pieces = lap.lapjv(padded)[1][:-1]
    cells = np.flatnonzero(pieces < len(apart))
    return cells, pieces[cells]


class _Crop(NamedTuple):
    picture: cv2.typing.MatLike
    corner: Floats
    shrink: Floats


class _Cutter:
    """Cuts a grid out of a picture, as patches."""

    def __init__(self, tiling: Tiling) -> None:
        area, self.rows, self.columns = tiling
        pitch = np.array(tiling.pitch)
        self.layout = np.array([area.centre, pitch, pitch])
        """Across and down: the grid's centre, from cell to cell, and the size of a patch."""
        self._reach = area.grown(pitch.max() / 4)
        places = np.indices((self.rows, self.columns)).reshape(2, -1)[::-1].T
        self.places = places - places.mean(axis=0)

    def crop(self, image: Image) -> _Crop:
        """The grid's part of the picture, with no detail finer than a sample."""
        box = self._reach.overlap(Box.of(image))
        left, top, right, bottom = map(round, (*box.corner, box.right, box.bottom))
        sample = self.layout[1] / _SAMPLES
        if min(right - left, bottom - top) <= sample.max():
            raise NotFoundError("the sliding board lies outside the picture")
        # Shrinking by whole factors is several times as quick as by others.
        shrink = np.maximum(1, sample // 1.5)
        across, down = 1 / shrink
        part = cv2.resize(image[top:bottom, left:right], None, None, across, down, cv2.INTER_AREA)
        tones = cv2.transform(part[..., :3].astype(np.float32), _TONES)
        across, down = np.maximum(0.45 * sample / shrink, 0.3)
        soft = cv2.GaussianBlur(tones, (0, 0), across, sigmaY=down)
        return _Crop(soft, np.array([left, top]), shrink)

    def cut(self, crop: _Crop) -> Patches:
        centre, pitch, size = self.layout
        at = centre + pitch * self.places[:, None] + size * _WITHIN[:, None]
        x, y = ((at - crop.corner) / crop.shrink - 0.5).astype(np.float32).transpose(2, 0, 1)
        x, y = x.repeat(_SAMPLES, axis=0), y.reshape(-1, 1).repeat(_SAMPLES, axis=1)
        column = cv2.remap(crop.picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(column, np.float32).reshape(-1, _SAMPLES, _SAMPLES, 3)

    def box(self, cell: int) -> Box:
        centre, pitch, _ = self.layout
        return Box(*(centre + pitch * (self.places[cell] - 0.5)).tolist(), *pitch.tolist())


def _align(board: _Cutter, shot: _Crop, goal: _Cutter, picture: _Crop) -> None:
    """Shift and scale both grids until cells and pieces coincide, by Lucas and Kanade's method.

    That settles whether a frame hides the rim of a piece, or the piece is shrunk to fit inside it.
    """
    for stride, rim in ((3, 1), (3, 1), (2, 2), (2, 2), (1, 3)):
        cells, pieces = (_coarse(each, stride) for each in (board.cut(shot), goal.cut(picture)))
        inner = np.s_[:, rim:-rim, rim:-rim]
        at, shown = best_pairs(distances(cells[inner], pieces[inner]))
        cells, pieces = cells[at] @ _BRIGHTNESS, pieces[shown] @ _BRIGHTNESS
        error = (pieces - cells)[inner]
        error -= np.median(error)
        within = _WITHIN.reshape(-1, stride).mean(axis=1)[rim:-rim]
        here, there = board.places[at].T[..., None, None], goal.places[shown].T[..., None, None]
        terms = []
        for axis, offset in enumerate((within, within[:, None])):
            slope = np.gradient(cells + pieces, axis=2 - axis)[inner] * _SAMPLES / stride / 2
            terms += [slope, slope * here[axis], slope * offset, -slope * there[axis]]
        weight = 1 / np.hypot(1, error / (2 * np.abs(error).mean() + 1))
        slopes = (np.array(terms) * weight).reshape(len(terms), -1)
        normal = slopes @ slopes.T
        normal += np.eye(len(terms)) * (1e-3 * normal.diagonal().mean() + 1)
        change = np.linalg.solve(normal, slopes @ (error * weight).ravel())
        change = change.reshape(2, -1).T.clip(-0.08, 0.08)
        board.layout += change[:3] * board.layout[2]
        goal.layout[1] += change[3] * goal.layout[2]


def _coarse(patches: Patches, stride: int) -> Patches:
    side, column = _SAMPLES // stride, patches.reshape(-1, _SAMPLES, 3)
    small = cv2.resize(column, (side, side * len(patches)), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(-1, side, side, 3)


class PictureBoard:
    """A board whose place and pieces are known, so that it can be read again quickly."""

    def __init__(self, image: Image, tiling: Tiling, goal_image: Image, frame: Box) -> None:
        """`tiling` is roughly the board, and `frame` roughly the picture within `goal_image`."""
        self._cutter, goal = _Cutter(tiling), _Cutter(tiling._replace(area=frame))
        shot, picture = self._cutter.crop(image), goal.crop(goal_image)
        _align(self._cutter, shot, goal, picture)
        first, last = self._cutter.box(0), self._cutter.box(-1)
        self.area = Box.between(*first.corner, last.right, last.bottom)

        cells, pieces = self._cutter.cut(shot), goal.cut(picture)
        at, shown = best_pairs(distances(cells[_INNER], pieces[_INNER]))
        pieces += np.median((cells[at] - pieces[shown])[_INNER], axis=(0, 1, 2))
        self.misfit = float(np.abs(cells[at] - pieces[shown])[_INNER].mean())
        """In colour levels."""
        # Where many tiles differ from their pieces there is a frame or a badge, which is left out.
        error = np.quantile(np.abs(cells[at] - pieces[shown]).max(axis=3), 0.7, axis=0)
        self._clear = np.pad((error <= 2 * np.quantile(error, 0.3) + 1)[1:-1, 1:-1], 1)
        self._pieces, self._faces = pieces, pieces[:, self._clear]
        are_alike = distances(self._faces, self._faces) < ALIKE_LEVELS
        for piece, alike in zip(self._faces, are_alike, strict=True):
            alike[alike] = np.abs(self._faces[alike] - piece).max(axis=(1, 2)) < VISIBLE_LEVELS
        self._kinds: Kinds = np.linalg.matrix_power(are_alike, len(pieces)).argmax(axis=1)
        column = pieces.reshape(-1, _SAMPLES, 3)
        edges = cv2.morphologyEx(column, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2)
        self._leeway = VISIBLE_LEVELS + 0.5 * edges.reshape(pieces.shape[:3])[:, self._clear]
        self.bare = _is_bare(cells)
        """By cell: whether it was empty from side to side, but for any sign."""

    def read(self, image: Image, expected: Sliding | None = None) -> Observation[Sliding]:
        """The board as it is now. Alike tiles keep the numbers that they have in `expected`."""
        cells = self._cutter.cut(self._cutter.crop(image))
        apart = distances(cells[:, self._clear], self._faces)
        at, shown = best_pairs(apart)
        hidden = self._hidden_share(cells[at], shown) > MAX_HIDDEN_SHARE
        fits = np.sort(apart[at, shown])[: -1 - len(at) // 5]
        if hidden.mean() > 0.3 or np.sqrt(np.mean(fits**2)) + 1 > MAX_MISFIT_SHARE * spread(
            self._faces
        ):
            raise NotFoundError("the sliding board no longer shows the goal picture", self.area)
        if hidden.any():
            # Of the two cells that show no piece, a bare one is the blank.
            odd = [at[hidden.argmax()], *np.setdiff1d(range(len(cells)), at)]
            cell = odd[_is_bare(cells[odd]).argmin()]
            raise self._doubt(cell, "is hidden, sliding, or not in the goal picture")
        blank = self._blank(cells, apart, expected)
        costs = self._preferences(cells, apart, blank, expected)
        costs[self._held_kinds(apart, blank)[:, None] != self._kinds] = _FORBIDDEN
        pieces: Kinds = lap.lapjv(costs)[1]
        tiles = [cell for cell in range(len(cells)) if cell != blank]
        groups = [[c for c in tiles if self._kinds[pieces[c]] == kind] for kind in set(self._kinds)]
        alike = [group for group in groups if len(group) > 1]
        if not expected:  # In play, `expected` keeps track of which tile is which.
            printed = self._printed_pieces(image, tiles, pieces)
            pieces[list(printed)] = list(printed.values())
            alike = [group for group in alike if len(set(group) - printed.keys()) > 1]
            # The order of one last pair checks itself, as only one of the two can be solved.
            if sum(map(len, alike)) > 2 or not self._is_solvable(pieces, blank):
                for group in alike:
                    self._check_unmarked(cells, group, pieces)
        if alike and not self._is_solvable(pieces, blank):
            _exchange_alike(pieces, costs, alike)
        board = _numbered(pieces, blank, self._cutter.columns, alike)
        placed = [(tile, cell) for cell, tile in enumerate(board.tiles) if tile != BLANK]
        labels = tuple(Label(str(tile), self._cutter.box(cell)) for tile, cell in placed)
        return Observation(board, self.area, labels, numbered=False, note=alike_tiles(board))

    def _hidden_share(self, cells: Patches, pieces: Kinds) -> Floats:
        """The share of each cell that is unlike its piece. A tile may be lit up by the pointer."""
        faces = self._faces[pieces]
        error, detail = cells[:, self._clear] - faces, faces.std(axis=1, keepdims=True)
        error -= error.mean(axis=1, keepdims=True).clip(-detail, detail)
        return np.asarray((np.abs(error).max(axis=2) > self._leeway[pieces]).mean(axis=1))

    def _blank(self, cells: Patches, apart: Floats, expected: Sliding | None) -> int:
        """The cell that shows no piece."""
        at, shown = best_pairs(apart)
        blank, missing = (int(np.setdiff1d(range(len(cells)), used)[0]) for used in (at, shown))
        holders = np.full(len(cells), blank)
        holders[shown] = at
        fits = apart[holders, range(len(cells))]
        hidden = self._hidden_share(cells[[blank]], np.array([missing]))[0]
        bare = _is_bare(cells)[blank]
        if hidden <= MAX_HIDDEN_SHARE and (
            not bare or fits[missing] < 2 * fits[shown].max() + ALIKE_LEVELS
        ):
            # Every piece shows: the goal has a blank too, or the game has filled it in.
            in_order = bool(np.all(apart.diagonal() <= apart.min(axis=1) + ALIKE_LEVELS))
            if in_order and expected:
                return expected.goal_tiles.index(BLANK)
            missing = self._blank_of_goal(in_order)
            blank = int(holders[missing])
        elif hidden < 0.5 and not bare and not (expected and expected.won):
            # A game that is won may be fading its missing piece in.
            raise self._doubt(blank, "is partly hidden")
        if np.delete(apart[blank] < 1.5 * fits + ALIKE_LEVELS, missing).any():
            raise self._doubt(blank, "may be the blank, but it looks just like a tile")
        return blank

    def _blank_of_goal(self, in_order: bool) -> int:
        """The one bare corner that does not continue the pieces beside it."""
        grid = self._pieces.reshape(self._cutter.rows, -1, _SAMPLES, _SAMPLES, 3)
        numbers, bare = np.arange(len(self._pieces)).reshape(grid.shape[:2]), _is_bare(self._pieces)
        if _is_scrambled(grid):
            raise UnclearError(
                "the goal picture shows scrambled tiles; give the whole picture as the goal"
            )
        jumps = {}
        for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            turned, corner = grid[::down, ::across, ::down, ::across], numbers[::down, ::across]
            beside = turned[0, 0, 3:-3, -4] - turned[0, 1, 3:-3, 3]
            below = turned[0, 0, -4, 3:-3] - turned[1, 0, 3, 3:-3]
            jump = np.quantile(np.abs([beside, below]).max(axis=2), 0.25)
            jumps[int(corner[0, 0])] = jump * bare[corner[0, 0]]
        second, first = sorted(jumps, key=jumps.__getitem__)[-2:]
        if jumps[first] > 2 * jumps[second] + VISIBLE_LEVELS / 2:
            return first
        if in_order:
            raise NotFoundError("the picture is whole", self.area)
        raise UnclearError(
            f"the sliding board {around(self.area)} has no blank that can be told from its tiles",
            self.area,
        )

    def _held_kinds(self, apart: Floats, blank: int) -> Kinds:
        """Alike pieces are of one kind. The blank takes the piece that is left over."""
        costs = apart - apart.min(axis=1, keepdims=True)
        costs[blank] = 0
        by_kind = np.full_like(costs, _FORBIDDEN)
        np.minimum.at(by_kind.T, self._kinds, costs.T)
        try:
            return assign(
                by_kind, self._kinds, near_tie=NEAR_TIE_LEVELS, clear_lead=CLEAR_LEAD_LEVELS
            )
        except (MismatchError, TieError) as error:
            raise self._doubt(error.place, "looks too much like another tile") from None

    def _preferences(
        self, cells: Patches, apart: Floats, blank: int, expected: Sliding | None
    ) -> Floats:
        """Costs that choose among alike pieces: by any faint sign, and else the nearest to home."""
        # A frame adds as much to a piece's squares in any cell, so here it need not be left out.
        squares = distances(cells[:, 1:-1, 1:-1], self._pieces[:, 1:-1, 1:-1]) ** 2
        squares[blank] = np.inf
        costs: Floats = (squares - squares.min(axis=0)) / (2 * np.median(apart.min(axis=1)) + 2)
        costs[blank] = 0
        places = self._cutter.places
        costs += 0.005 * np.abs(places[:, None] - places).sum(axis=2) ** 2
        costs -= 0.1 * np.eye(len(cells))
        # Games leave out the last piece, or else the first.
        costs[blank, [0, -1]] -= ALIKE_LEVELS, 2 * ALIKE_LEVELS
        if expected:
            homes = [expected.goal_tiles.index(tile) for tile in expected.tiles]
            costs[range(len(cells)), homes] -= 2 * ALIKE_LEVELS
            costs[blank, expected.goal_tiles.index(BLANK)] = -100
        return costs

    def _printed_pieces(self, image: Image, tiles: list[int], pieces: Kinds) -> dict[int, int]:
        """By cell, the piece that a number names, where little else tells two pieces apart."""
        some = self._faces[:, ::7]
        similar = np.median(abs(some[:, None] - some), axis=(2, 3)) < ALIKE_LEVELS
        boxes = {cell: self._cutter.box(cell) for cell in tiles if similar[pieces[cell]].sum() > 1}
        numbers = printed_numbers(image, boxes)
        readings: list[dict[int, int]] = [{}]
        for first in (1, 0):
            named = {
                cell: number - first
                for cell, number in numbers.items()
                if number - first in np.flatnonzero(similar[pieces[cell]])
            }
            # A misread number names a piece that no numbered tile shows, and is left out.
            while strays := [cell for cell in named if named[cell] not in pieces[list(named)]]:
                del named[strays[0]]
            if sorted(named.values()) == sorted(pieces[list(named)]):
                readings.append(named)
        return max(readings, key=len)

    def _check_unmarked(self, cells: Patches, group: list[int], pieces: Kinds) -> None:
        """Refuse alike tiles that each bear a mark of their own. A pointer marks only one."""
        marks = (cells[group] - self._pieces[pieces[group]])[:, 2:-2, 2:-2]
        faintest = (
            np.abs(marks - np.median(marks, axis=(1, 2), keepdims=True)).max(axis=(1, 2, 3)).min()
        )
        if min(faintest, np.ptp(marks, axis=0).max()) > 2 * VISIBLE_LEVELS:
            fault = "differs from another only by a mark that is not legible as its number"
            raise self._doubt(group[0], fault)

    def _is_solvable(self, pieces: Kinds, blank: int) -> bool:
        """Each move is one swap, and takes the blank one step."""
        steps = (self._cutter.places[blank] - self._cutter.places[pieces[blank]]).sum()
        return bool((np.triu(pieces[:, None] > pieces).sum() + round(steps)) % 2 == 0)

    def _doubt(self, cell: int, fault: str) -> UnclearError:
        row, column = divmod(cell, self._cutter.columns)
        return UnclearError(
            f"the sliding board {around(self.area)} is not certain: "
            f"the tile in row {row + 1}, column {column + 1} {fault}",
            self._cutter.box(cell),
        )


def _exchange_alike(pieces: Kinds, costs: Floats, alike: list[list[int]]) -> None:
    """Exchange the pieces in those two alike cells for which that costs least."""
    extra = costs[:, pieces] - costs[range(len(pieces)), pieces][:, None]
    pairs = (pair for group in alike for pair in combinations(group, 2))
    one, other = min(pairs, key=lambda pair: extra[pair] + extra[pair[::-1]])
    pieces[[one, other]] = pieces[[other, one]]


def _is_scrambled(grid: Patches) -> bool:
    """Whether pieces, by row and column, often continue a stranger better than their neighbour."""
    shares = []
    for turned in (grid, grid.transpose(1, 0, 3, 2, 4)):
        pieces = turned.reshape(-1, _SAMPLES, _SAMPLES, 3)
        jumps = np.abs(pieces[:, None, 3:-3, -3] - pieces[:, 3:-3, 2]).mean(axis=(2, 3))
        np.fill_diagonal(jumps, np.inf)
        lefts = np.arange(len(pieces)).reshape(turned.shape[:2])[:, :-1].ravel()
        own = jumps[lefts, lefts + 1]
        shares += list((jumps[lefts] + ALIKE_LEVELS < 0.9 * own[:, None]).mean(axis=1))
    return bool(np.median(shares) > MAX_BETTER_NEIGHBOURS_SHARE)


def _is_bare(patches: Patches) -> NDArray[np.bool_]:
    """Whether each is of one colour all round, just inside any frame."""
    inner = patches[:, 2:-2, 2:-2]
    ring = np.hstack([inner[:, 0], inner[:, -1], inner[:, :, 0], inner[:, :, -1]])
    off = np.abs(ring - np.median(ring, axis=1, keepdims=True)).max(axis=2)
    return np.asarray((off > VISIBLE_LEVELS * 2 / 3).mean(axis=1) < 0.1)


def _numbered(pieces: Kinds, blank: int, columns: int, alike: list[list[int]]) -> Sliding:
    """Tiles count on without a gap, from 2 if it is the first piece that is missing."""
    missing = pieces[blank]
    goal = np.insert(np.arange(1, len(pieces)) + (missing == 0), missing, BLANK)
    tiles = goal[pieces]
    groups = sorted(tuple(sorted(tiles[cells].tolist())) for cells in alike)
    rows, goal_rows = (each.reshape(-1, columns).tolist() for each in (tiles, goal))
    return Sliding(rows, goal_rows, alike=tuple(groups))
