"""From a picture of the table to the cards on it. A refusal beats a misread."""

from collections.abc import Sequence

from exabot.errors import UnreadableError
from exabot.puzzles.solitaire.layout import CARD_WIDTH, COLUMN_PITCH, PLAY_AREA, ROW_PITCH, card_box
from exabot.puzzles.solitaire.reader.locating import locate_table
from exabot.puzzles.solitaire.reader.marks import Memory, match_marks
from exabot.puzzles.solitaire.reader.naming import name_cards, place_name
from exabot.puzzles.solitaire.reader.surfaces import Slot, Surfaces
from exabot.shapes import Image, Point, Transform
from exabot.vision.observation import Label, Observation, WinBanner
from exabot_solver.solitaire.rules import CELL, COLUMNS, LOCKED, PILES, Piles, Solitaire, pile_name

WIN_BANNER = WinBanner(Solitaire.puzzle)
SMALLEST_SCALE = 0.48
"""Any smaller, and a 6, an 8 and a 9 are the same few pixels."""
STRAY_INK = 60
"""Compression never shifts bare paper by this many colour levels; a card's edge does."""


def read_solitaire(image: Image) -> Observation[Solitaire | WinBanner]:
    """Find the table and read it. Raises `UnreadableError`, with the reason and the place."""
    return read_table(image, locate_table(image))


def read_table(
    image: Image, transform: Transform, memory: Memory | None = None
) -> Observation[Solitaire | WinBanner]:
    """Read a table whose place is known."""
    return to_observation(read_piles(image, transform, memory), transform)


def read_piles(
    image: Image, transform: Transform, memory: Memory | None = None
) -> Piles | WinBanner:
    """Read a table whose place is known.

    The piles are as they show: four of a suit are locked only if they lie face down.
    """
    surfaces = Surfaces(image, transform)
    if surfaces.shows_banner():
        return WIN_BANNER
    if transform.scale < SMALLEST_SCALE:
        raise UnreadableError(
            f"the table is too small to read: a card is {CARD_WIDTH * transform.scale:.0f} "
            f"pixels wide, and {CARD_WIDTH * SMALLEST_SCALE:.0f} are needed"
        )
    marks = match_marks(image, transform, {} if memory is None else memory)
    rows = [[row for place, row in marks.places if place == pile] for pile in PILES]
    locked = _find_locked(surfaces, rows)
    try:
        cards = iter(name_cards(marks, len(locked)))
    except UnreadableError as error:
        stray = surfaces.find_stray(list(map(len, rows)), STRAY_INK)
        where = f"; something lies on the table at {spot_name(stray)}" if stray else ""
        raise UnreadableError(f"{error}{where}") from None
    return tuple(
        LOCKED if pile in locked else tuple(next(cards) for _ in rows[pile]) for pile in PILES
    )


def to_observation(
    piles: Piles | WinBanner, transform: Transform
) -> Observation[Solitaire | WinBanner]:
    if isinstance(piles, WinBanner):
        return Observation(WIN_BANNER, transform.box(PLAY_AREA))
    labels = tuple(
        Label(card, transform.box(card_box(pile, row)._replace(height=ROW_PITCH)))
        for pile, cards in enumerate(piles)
        for row, card in enumerate(cards)
    )
    return Observation(Solitaire.from_piles(piles), transform.box(PLAY_AREA), labels)


def spot_name(spot: Point) -> str:
    column = int((spot.x - card_box(0, 0).x) // COLUMN_PITCH)
    return pile_name(min(max(column, 0), COLUMNS - 1))


def _find_locked(surfaces: Surfaces, rows: Sequence[list[int]]) -> list[int]:
    """The columns that hold a card back. Refuses any pile with a gap in its marks."""
    slots = {pile: surfaces.slot(pile) for pile in PILES if not rows[pile]}
    if slots.get(CELL) is Slot.CARD_BACK:
        raise UnreadableError("the cards are still being dealt: the deck lies on the cell")
    for pile in PILES:
        gaps = [wanted for wanted, row in enumerate(rows[pile]) if row != wanted]
        if gaps or slots.get(pile) is Slot.UNKNOWN:
            place = place_name(pile, gaps[0] if gaps else 0)
            raise UnreadableError(f"the card at {place} is hidden or on the move")
    return [pile for pile, slot in slots.items() if slot is Slot.CARD_BACK]
