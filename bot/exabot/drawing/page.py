"""A solution as one web page, which steps through it and needs no other file.

The page holds each piece's picture once, and for each move only the places that change. So its
size grows with the moves, and hardly with the board.
"""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from html import escape
from itertools import count as numbers
from string import Template
from typing import Any, NamedTuple

from exabot.drawing.canvas import Canvas, Shape
from exabot.geometry import Box
from exabot.terminal.console import count
from exabot.vision.observation import Observation
from exabot_solver import InputError, Solution
from exabot_solver.board import Board, replay
from exabot_templates import PLAN_PAGE

MOST_MOVES = 50_000
_MARGIN_SHARE = 0.02


class Cutouts(NamedTuple):
    """A puzzle's drawing taken apart, so that a page can put any position together."""

    pieces: Callable[[Any], dict[Box, Any]]
    """Which piece of a board fills each place. A lower place covers a higher one."""
    paint: Callable[[Any], Canvas]
    """A piece's picture, of any size."""
    observe: Callable[[Any], Observation[Any]]
    """A board as it lies among those places."""


def solution_page(
    board: Board[Any],
    solution: Solution[Any],
    cutouts: Cutouts,
    name_move: Callable[[Any, Any], str],
    mark_move: Callable[[Observation[Any], Any], Iterable[Shape]],
) -> bytes:
    """Raises `InputError` if a move breaks the rules, or if there are too many."""
    moves = solution.moves
    if len(moves) > MOST_MOVES:
        raise InputError(f"a page holds {MOST_MOVES:,} moves, and this plan has {len(moves):,}")
    boards = [board, *replay(board, moves)]
    played = list(zip(boards, moves, strict=False))
    # On a sliding board the same few marks come again and again.
    marks: dict[str, int] = defaultdict(numbers().__next__)
    marked = [marks[_svg(mark_move(cutouts.observe(before), move))] for before, move in played]
    plan = _positions(boards, cutouts) | {"marks": list(marks), "marked": marked}
    page = Template(PLAN_PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(f"{board.puzzle.capitalize()} in {count(len(moves), 'move')}"),
        explanation=escape(solution.explanation),
        board=escape(str(board)),
        moves="\n".join(f"<li>{escape(name_move(*each))}" for each in played),
        # The script is given only numbers and drawings, so no text of the user's can end it.
        plan=json.dumps(plan, separators=(",", ":")),
    )
    return page.encode(errors="backslashreplace")


def _positions(boards: Iterable[Board[Any]], cutouts: Cutouts) -> dict[str, Any]:
    """Places and pictures are numbered as they first appear. Picture 0 is an empty place."""
    places: dict[Box, int] = defaultdict(numbers().__next__)
    pieces: dict[Hashable, int] = defaultdict(numbers(1).__next__)
    shown: dict[Box, Hashable] = {}
    changes = []
    for wanted in map(cutouts.pieces, boards):
        change = {places[place]: 0 for place in shown if place not in wanted}
        for place, piece in wanted.items():
            if shown.get(place) != piece:
                change[places[place]] = pieces[piece]
        changes.append([number for pair in change.items() for number in pair])
        shown = wanted
    whole = Box.around(places)
    return {
        "view": whole.grown(_MARGIN_SHARE * max(whole.width, whole.height)),
        "places": list(places),
        "pictures": ["", *(_data_url(cutouts.paint(piece)) for piece in pieces)],
        "changes": changes,
    }


def _svg(shapes: Iterable[Shape]) -> str:
    polygons = []
    for corners, colour in shapes:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
        polygons.append(f"<polygon color='#{bytes(colour).hex()}' points='{points}'/>")
    return "".join(polygons)


def _data_url(canvas: Canvas) -> str:
    return f"data:image/webp;base64,{b64encode(canvas.webp()).decode()}"
