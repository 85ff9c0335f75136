"""Notice anything that lies over the table, even where it hides no card.

This is stricter than reading: it is for live captures, where a click must reach the game.
"""

from exabot.puzzles.solitaire.layout import BANNER, POINTER
from exabot.puzzles.solitaire.reader.placement import Placement
from exabot.puzzles.solitaire.reader.reader import spot_name
from exabot.puzzles.solitaire.reader.surfaces import Surfaces
from exabot.shapes import Image, Point
from exabot_solver.solitaire.cards import RANKS
from exabot_solver.solitaire.rules import COLUMNS, LOCKED, Piles, pile_name

TOLERANCE = 12
"""Colour levels: less than lie between the paper and a light grey dialog."""
BANNER_SHADOW = 15


def find_cover(
    image: Image, placement: Placement, piles: Piles | None, pointer: Point
) -> str | None:
    """Name the place where something covers the table. Some captures include the pointer."""
    surfaces = Surfaces(image, placement)
    ignored = [POINTER.moved(*pointer).grown(8)]
    if piles is None:
        heights = [len(RANKS)] * COLUMNS
        ignored.append(BANNER.grown(BANNER_SHADOW))
    else:
        heights = list(map(len, piles))
    if stray := surfaces.find_stray(heights, TOLERANCE, ignored):
        return spot_name(stray)
    for pile, cards in enumerate(piles or ()):
        if cards not in ((), LOCKED) and not surfaces.shows_outlines(pile, len(cards)):
            return pile_name(pile)
    return None if surfaces.shows_new_game() else "the NEW GAME button"
