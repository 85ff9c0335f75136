"""Finds the sliding board whose tiles are cut from a given picture: the goal.

Straight edges suggest many grids, and many places where a screenshot may show the goal. Their
colours narrow those down to a few, which are then laid exactly on each other and read.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnclearError, UnreadableError
from exabot.geometry import Box, Image
from exabot.puzzles.sliding.reader.pieces import (
    ALIKE_LEVELS,
    PictureBoard,
    best_pairs,
    distances,
    spread,
)
from exabot.puzzles.sliding.reader.seams import Floats, Seams, Tiling
from exabot.vision.observation import Observation, around, choose_board
from exabot_solver.sliding.rules import BLANK, Sliding

MAX_TILINGS = 60
MAX_FRAMES = 70
MAX_PAIRS = 40
MAX_TRIES = 3
CLEAREST_GRIDS = 2
"""The grids with the clearest seams are compared with every frame."""
MAX_ROUGH_MISFIT = 0.45
MIRROR_MISFIT_RATIO = 0.8
ALL_SEAMS_CONTRAST = 0.85
"""A grid that cuts each tile in two has less contrast than this."""
COPY_LEVELS = 12
"""JPEG changes no part of a much shrunk picture by more than this."""

_Found = tuple[Observation[Sliding], PictureBoard]


class _Match(NamedTuple):
    misfit: float
    """How far the cells are from the pieces, less what speaks for the grid itself."""
    shuffled: bool
    contrast: float
    tiling: Tiling
    frame: Box
    """The part of the goal that the tiles are cut from."""

    @property
    def clear(self) -> bool:
        """Whether the seams of the grid show."""
        return _shows_seams(self.tiling, self.contrast)


def read_picture_tiles(image: Image, goal_image: Image) -> Observation[Sliding]:
    """The board, with its tiles numbered by their places in the goal."""
    return _find_by_goal(image, goal_image)[0]


def locate_board(image: Image, goal_image: Image) -> PictureBoard:
    """The board, for reading again and again while it stays in its place."""
    return _find_by_goal(image, goal_image)[1]


def read_by_thumbnail(image: Image) -> Observation[Sliding] | None:
    """The board whose goal is shown beside it. None if the picture shows no tiles at all."""
    seams = Seams(image)
    if not any(_shows_seams(*found) for found in seams.tilings(5).items()):
        return None
    if board := _find_by_thumbnail(image, seams):
        return board[0]
    if not (grid := _clear_grid(seams)):
        return None
    (area, rows, columns), numbered = grid
    found = f"there are {rows} rows of {columns} tiles {around(area)}"
    if numbered:
        raise UnreadableError(f"{found}, but their numbers cannot be read", area)
    raise UnreadableError(
        f"{found}, but no numbers that can be read and no thumbnail that fits; "
        "if they are cut from a picture, give all of it as the goal picture, with --goal",
        area,
    )


def _find_by_goal(image: Image, goal_image: Image) -> _Found:
    seams = Seams(image)
    if _are_copies(image, goal_image):
        if found := _find_by_thumbnail(image, seams):
            return found
        raise NotFoundError(
            "a board cannot be its own goal, and no thumbnail in the picture fits one; "
            "give the whole picture as the goal"
        )
    try:
        return _find(image, seams, goal_image, Seams(goal_image))
    except NotFoundError:
        if not (grid := _clear_grid(seams)):
            raise
    area = grid[0].area
    raise UnreadableError(f"the tiles {around(area)} are not cut from the goal picture", area)


def _are_copies(image: Image, other: Image) -> bool:
    """Whether both are the same picture, perhaps rescaled or saved again."""
    if not math.isclose(len(image) * other.shape[1], len(other) * image.shape[1], rel_tol=0.01):
        return False
    small = [cv2.resize(each, (64, 64), interpolation=cv2.INTER_AREA) for each in (image, other)]
    return bool(np.ptp([each[..., :3].mean(axis=2) for each in small], axis=0).max() <= COPY_LEVELS)


def _find_by_thumbnail(image: Image, seams: Seams) -> _Found | None:
    """Parts of any picture nearly fit each other, so a doubt here says nothing about a board."""
    try:
        return _find(image, seams, image, seams)
    except (NotFoundError, UnclearError):
        return None


def _find(image: Image, seams: Seams, goal_image: Image, goal_seams: Seams) -> _Found:
    """If both are one picture, with one `Seams`, the goal must lie apart from the board."""
    solved: list[_Found] = []
    doubts: list[tuple[_Match, UnclearError]] = []
    for matches in _matches(seams, goal_seams, _whole(goal_image)):
        found = _read_each(matches, image, goal_image, doubts)
        if shuffled := [seen for seen, _ in found if not seen.board.won]:
            meant = choose_board(shuffled)
            return next(each for each in found if each[0] is meant)
        solved += found
    # A solved board may be a preview, beside the real one that is in doubt.
    elsewhere = [match.tiling.area.centre for match, _ in doubts if match.shuffled]
    for seen, board in sorted(solved, key=lambda each: -len(each[0].labels)):
        if all(map(board.area.contains, elsewhere)):
            return seen, board
    if doubts:
        match, doubt = max(doubts, key=lambda doubt: (doubt[0].shuffled, doubt[0].clear))
        if match.clear:
            raise doubt
        # The grid may be the wrong one, and then so are the row and the column of the doubt.
        area = match.tiling.area
        raise UnclearError(
            f"tiles of the goal picture seem to lie {around(area)}, but their seams are faint "
            "and some tile does not fit",
            area,
        )
    raise NotFoundError("no sliding board was found that is cut from the goal picture")


def _read_each(
    matches: list[_Match],
    image: Image,
    goal_image: Image,
    doubts: list[tuple[_Match, UnclearError]],
) -> list[_Found]:
    """The boards that can be read. Those that nearly can are added to `doubts`."""
    found: list[_Found] = []
    whole = _whole(goal_image)
    # Where all of the goal leaves a doubt, a part of it could only hide that doubt.
    doubted = {match.tiling for match, _ in doubts if match.frame in whole and match.clear}
    for match in matches:
        if match.frame not in whole and any(map(match.tiling.is_like, doubted)):
            continue
        centre = match.tiling.area.centre
        if any(seen.area.contains(centre) and not seen.board.won for seen, _ in found):
            continue
        try:
            board = PictureBoard(image, match.tiling, goal_image, match.frame)
            seen = board.read(image)
        except UnclearError as doubt:
            # Its traceback would keep the pictures in memory.
            doubts.append((match, doubt.with_traceback(None)))
        except NotFoundError:
            continue
        else:
            # A solved board fits a screenshot of itself however it is cut.
            if seen.board.won and match.frame not in whole and match.contrast < ALL_SEAMS_CONTRAST:
                continue
            if _is_cut_right(seen.board, board, match) and not _is_mirrored(
                board, match, image, goal_image
            ):
                found.append((seen, board))
    return found


def _is_mirrored(board: PictureBoard, match: _Match, image: Image, goal_image: Image) -> bool:
    """Sky and sea fit their mirror image too, if less well, and would be read in reverse."""
    frame = match.frame._replace(x=goal_image.shape[1] - match.frame.right)
    mirrored = PictureBoard(image, match.tiling, goal_image[:, ::-1], frame)
    return mirrored.misfit < MIRROR_MISFIT_RATIO * board.misfit


def _is_cut_right(board: Sliding, located: PictureBoard, match: _Match) -> bool:
    """A board that is nearly solved fits wrong grids too, with all its faults in the blank."""
    if min(board.width, board.height) == 2 and not match.clear:
        return False
    blank = board.tiles.index(BLANK)
    if board.won:
        return bool(located.bare[blank]) and (match.clear or blank in (0, len(board.tiles) - 1))
    return bool(located.bare[blank]) or match.clear


def _matches(seams: Seams, goal: Seams, whole: list[Box]) -> Iterator[list[_Match]]:
    """Grids and parts of the goal that agree in colour, in rounds of ever wider search."""
    tilings = seams.tilings(MAX_TILINGS)
    cells, pieces = cache(seams.colours), cache(goal.colours)
    ruled = [grid.area for grid, contrast in tilings.items() if contrast > ALL_SEAMS_CONTRAST]

    def may_show(tiling: Tiling, frame: Box) -> bool:
        """A board is never its own goal, and neither is another part of the same grid."""
        if goal is not seams:
            return True
        both = Box.around([tiling.area, frame])
        is_apart = not tiling.area.overlap(frame.grown(-3)).area
        return is_apart and not any(grid.holds(both, 0.85) for grid in ruled)

    def match(tiling: Tiling, frame: Box) -> _Match:
        misfit, shuffled = _rough_fit(cells(tiling), pieces(tiling._replace(area=frame)))
        contrast = tilings.get(tiling, 0)
        evidence = 0.3 * contrast + 0.04 * math.log(tiling.rows * tiling.columns)
        return _Match(misfit - evidence, shuffled, contrast, tiling, frame)

    def rounds(frames: list[Box]) -> Iterator[list[_Match]]:
        grids = list(tilings)
        shown = np.array([_palette(cells(tiling)) for tiling in grids])
        wanted = np.array([_palette(pieces(Tiling(frame, 4, 4))) for frame in frames])
        unlike = (distances(shown, wanted) + 4) / (wanted.std(axis=1).mean(axis=1) + 1e-3)
        unlike *= np.linspace(1, 3, len(grids))[:, None]
        allowed = np.array([[may_show(grid, frame) for frame in frames] for grid in grids])
        unlike[~allowed] = np.inf
        tried = unlike <= np.sort(unlike, None)[:MAX_PAIRS][-1]
        tried[:CLEAREST_GRIDS] = True
        tried &= allowed
        found = [match(grids[one], frames[other]) for one, other in np.argwhere(tried)]
        yield (best := _best(found))
        # A board without gaps that is nearly solved shows few of its seams.
        if best and best[0].misfit < MAX_ROUGH_MISFIT / 2:
            *_, tiling, frame = best[0]
            recut = _best([match(other, frame) for other in tiling.recut()])
            yield [each for each in recut if each not in best]

    if tilings:
        yield from rounds(whole)
        boxes = [*(tiling.area for tiling in goal.tilings(10)), *goal.frames(MAX_FRAMES)]
        if frames := list(dict.fromkeys(boxes)):
            yield from rounds(frames)


def _best(matches: list[_Match]) -> list[_Match]:
    good = [match for match in sorted(matches) if match.misfit < MAX_ROUGH_MISFIT]
    # Part of a board matches the same part of a screenshot of the solved one.
    good = [
        match
        for match in good
        if not any(match.tiling.is_part_of(o.tiling) for o in good if o.misfit < match.misfit + 0.1)
    ]
    # Whatever is in order, such as a preview, must not crowd out what is shuffled.
    return good[:MAX_TRIES] + [match for match in good[MAX_TRIES:] if match.shuffled][:2]


def _whole(image: Image) -> list[Box]:
    """All of a picture, and the square in its middle, which is all that some games show."""
    height, width = image.shape[:2]
    side = min(height, width)
    square = Box((width - side) / 2, (height - side) / 2, side, side)
    return sorted({Box(0, 0, width, height), square})


def _palette(colours: Floats) -> Floats:
    """Quantiles of each primary, which shuffling does not change."""
    ordered = np.sort(colours.reshape(-1, 3), axis=0)
    return ordered[np.arange(3, 18, 2) * len(ordered) // 20]


def _rough_fit(cells: Floats, pieces: Floats) -> tuple[float, bool]:
    """How far the cells are from the pieces in the best order, and whether that is shuffled."""
    apart = distances(cells, pieces)
    at, shown = best_pairs(apart)
    errors = cells[at] - pieces[shown]
    misfit = (np.sqrt(errors.var(axis=0).mean()) + 0.3 * np.abs(errors.mean()) + 1) / spread(pieces)
    return misfit, bool(np.any(apart[at, at] > 2 * apart[at, shown] + ALIKE_LEVELS))


def _shows_seams(tiling: Tiling, contrast: float) -> bool:
    """Whether seams show within it. The outline of any box gives two of its lines each way."""
    return bool(contrast > 0.15 + max(0.4, 2 / (min(tiling.rows, tiling.columns) + 1)))


def _clear_grid(seams: Seams) -> tuple[Tiling, bool] | None:
    """A grid that is surely made of tiles, and whether they are of one colour but for a mark."""
    for tiling, contrast in seams.tilings(5).items():
        side, (short, long) = min(tiling.rows, tiling.columns), sorted(tiling.pitch)
        if not (
            _shows_seams(tiling, contrast) and side >= 3 and short >= 24 and long < 1.9 * short
        ):
            continue
        cells = seams.colours(tiling, parts=6).reshape(-1, 6, 6, 3)
        rims = np.hstack([cells[:, 0], cells[:, -1], cells[:, :, 0], cells[:, :, -1]])
        paper = np.median(rims, axis=1)
        marks = np.abs(cells - paper[:, None, None]).max(axis=3).reshape(len(cells), -1)
        plain, bare = marks.max(axis=1) < 6, np.quantile(marks, 0.7, axis=1) < 1.5
        on_paper = (np.abs(cells - np.median(paper, axis=0)).max(axis=3) < 25).mean(axis=(1, 2))
        numbered = np.mean(on_paper > 0.25) > 0.85
        nearest = np.sort(distances(cells, cells), axis=1)[:, 1]
        if np.mean(~plain & (nearest > 4)) > 0.55 and (
            plain.sum() == 1 if numbered else bare.any()
        ):
            return tiling, bool(numbered)
    return None
