"""From a picture of the table to the cards on it. A refusal beats a misread."""

from dataclasses import replace
from itertools import count

from exabot.errors import UnclearError, UnreadableError
from exabot.geometry import Box, Image, Transform
from exabot.puzzles.solitaire.layout import CARD_WIDTH, PLAY_AREA, TABLEAU
from exabot.puzzles.solitaire.reader.causes import Cause, find_cause
from exabot.puzzles.solitaire.reader.counter import read_win_count
from exabot.puzzles.solitaire.reader.locating import locate_table
from exabot.puzzles.solitaire.reader.marks import Memory, Place, match_marks
from exabot.puzzles.solitaire.reader.naming import CardCountError, DoubtfulCardError, name_cards
from exabot.puzzles.solitaire.reader.surfaces import Surfaces
from exabot.vision.observation import Label, Observation, WinBanner
from exabot_solver.solitaire.rules import COLUMNS, LOCKED, PILES, Piles, Solitaire

WIN_BANNER = WinBanner(Solitaire.puzzle)
SMALLEST_SCALE = 0.48
"""Any smaller, and a 6, an 8 and a 9 are the same few pixels."""


def read_solitaire(image: Image) -> Observation[Solitaire | WinBanner]:
    """Find the table and read it. Raises `UnreadableError`, with the reason and the place."""
    transform = locate_table(image)
    observation = read_table(image, transform)
    return replace(observation, details={"win_count": read_win_count(image, transform)})


def read_table(
    image: Image, transform: Transform, memory: Memory | None = None
) -> Observation[Solitaire | WinBanner]:
    """Read a table whose place is known, without its win counter."""
    return to_observation(read_piles(image, transform, memory), transform)


def read_piles(
    image: Image, transform: Transform, memory: Memory | None = None
) -> Piles | WinBanner:
    """The piles as they show: four of a suit are locked only if they lie face down.

    Nothing else on the table matters, as long as the marks and the card backs make up the deck.
    """
    surfaces = Surfaces(image, transform)
    if surfaces.shows_banner():
        return WIN_BANNER
    _check_size(transform)
    marks = match_marks(image, transform, {} if memory is None else memory)
    heights = [next(row for row in count() if (pile, row) not in marks) for pile in PILES]
    in_piles = {place: mark for place, mark in marks.items() if place.row < heights[place.pile]}
    bare_columns = [pile for pile in range(COLUMNS) if not heights[pile]]
    locked = [pile for pile in bare_columns if surfaces.shows_card_back(pile)]
    try:
        cards = iter(name_cards(in_piles, len(locked)))
    except DoubtfulCardError as error:
        raise UnclearError(str(error), transform.box(error.place.box)) from None
    except CardCountError as error:
        in_view = transform.inverse.box(Box(0, 0, image.shape[1], len(image)))
        cause = find_cause(surfaces, in_view, marks, heights, locked) or Cause(str(error), TABLEAU)
    else:
        return tuple(
            LOCKED if pile in locked else tuple(next(cards) for _ in range(heights[pile]))
            for pile in PILES
        )
    raise UnreadableError(cause.reason, transform.box(cause.place))


def to_observation(
    piles: Piles | WinBanner, transform: Transform
) -> Observation[Solitaire | WinBanner]:
    if isinstance(piles, WinBanner):
        return Observation(WIN_BANNER, transform.box(PLAY_AREA))
    labels = tuple(
        Label(card, transform.box(Place(pile, row).box))
        for pile, cards in enumerate(piles)
        for row, card in enumerate(cards)
    )
    return Observation(Solitaire.from_piles(piles), transform.box(PLAY_AREA), labels)


def _check_size(transform: Transform) -> None:
    if transform.scale < SMALLEST_SCALE:
        raise UnreadableError(
            f"the table is too small to read: a card is {CARD_WIDTH * transform.scale:.0f} "
            f"pixels wide, and {CARD_WIDTH * SMALLEST_SCALE:.0f} are needed",
            transform.box(PLAY_AREA),
        )
