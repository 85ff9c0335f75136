"""From a picture of the table to the cards on it. A refusal beats a misread.

All the cards are named together, as the best way to hand out the known deck among the marks seen.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from exabot.errors import UnclearError, UnreadableError
from exabot.geometry import Box, Image, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.layout import CARD_WIDTH, PLAY_AREA, TABLEAU, card_box
from exabot.puzzles.solitaire.reader.counter import read_win_count
from exabot.puzzles.solitaire.reader.locating import locate_table
from exabot.puzzles.solitaire.reader.marks import (
    MARKS,
    TEMPLATE_ERROR,
    Match,
    Memory,
    Place,
    match_marks,
)
from exabot.puzzles.solitaire.reader.sampling import Surfaces
from exabot.vision.assignment import Costs, Kinds, MismatchError, TieError, assign
from exabot.vision.observation import Label, Observation, WinBanner
from exabot_solver.solitaire.cards import DECK, SUITS, Card, deck_fault, fits, is_red, mark_of
from exabot_solver.solitaire.rules import CELL, COLUMNS, LOCKED, PILES, Piles, Solitaire, pile_name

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
        in_view = transform.inverse.box(Box.of(image))
        cause = _find_cause(surfaces, in_view, marks, heights, locked) or Cause(str(error), TABLEAU)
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
            f"the table is too small to read: a card is {int(CARD_WIDTH * transform.scale)} "
            f"pixels wide, and {CARD_WIDTH * SMALLEST_SCALE:.0f} are needed",
            transform.box(PLAY_AREA),
        )


KINDS = list(DECK)
MARK_OF_KIND = [MARKS.index(mark_of(card)) for card in KINDS]
REDNESS_OF_KIND = np.array([1 if is_red(card) else -1 for card in KINDS])
FITS = np.array([[fits(card, base) for card in KINDS] for base in KINDS])

COLOUR_WEIGHT = 2
NEAR_TIE = 0.15
"""The deck may overrule a mark by this much, and must win by this much."""
RUN_BONUS = NEAR_TIE / 3
"""Play builds runs, so a card that continues one is a little likelier than one that does not."""
PLAYED_BONUS = NEAR_TIE
"""Much likelier below the dealt rows, where only play can have put it."""
DEALT_ROWS = DECK.total() // COLUMNS


class CardCountError(Exception):
    """More or fewer marks show than there are cards in play."""


class DoubtfulCardError(Exception):
    def __init__(self, reason: str, place: Place) -> None:
        super().__init__(reason)
        self.place = place


def name_cards(marks: dict[Place, Match], locked_stacks: int) -> list[Card]:
    """The card at each place, if one way to hand out the deck is clearly best."""
    if not marks:
        raise CardCountError("no card shows")
    places, costs = list(marks), _costs(list(marks.values()))
    costs -= _run_bonuses(places, costs.argmin(axis=1))
    costs -= costs.min(axis=1, keepdims=True)
    seen = [KINDS[kind] for kind in costs.argmin(axis=1)]
    deck = _cards_in_play(seen, locked_stacks)
    if len(deck) != len(seen):
        fault = deck_fault(seen, locked_stacks)
        raise CardCountError(f"{len(seen)} cards show where there should be {len(deck)} ({fault})")
    try:
        kinds = assign(costs, deck, near_tie=NEAR_TIE, clear_lead=NEAR_TIE)
    except MismatchError as error:
        place, fault = places[error.place], deck_fault(seen, locked_stacks)
        reason = f"the cards do not add up to the deck ({fault}): {place} shows {seen[error.place]}"
    except TieError as error:
        place, either = places[error.place], f"{KINDS[error.kind]} or {KINDS[error.rival]}"
        reason = f"the mark at {place} is too unclear: it may be {either}"
    else:
        return [KINDS[kind] for kind in kinds]
    raise DoubtfulCardError(reason, place)


def _costs(matches: list[Match]) -> Costs:
    """The logarithm makes a small lead count for much in a sharp picture, and little in a blur."""
    scores = np.array([match.scores for match in matches])
    shape = np.log(1 + TEMPLATE_ERROR - scores[:, MARK_OF_KIND])
    # Whatever is locked, over a third of the cards that show are red, and as many are black.
    blackness = np.array([match.blackness for match in matches])
    red, black = np.sort(blackness)[[len(matches) // 5, len(matches) * 4 // 5]]
    leaning = (blackness - (red + black) / 2) / max(black - red, 0.1)
    return np.asarray(shape + COLOUR_WEIGHT * np.outer(leaning, REDNESS_OF_KIND).clip(0))


def _run_bonuses(places: list[Place], seen: Kinds) -> Costs:
    """By place and by kind of card: the credit for forming a run with the cards above and below."""
    rows = np.array([[place.row] for place in places])[1:]
    credit = RUN_BONUS * (rows > 0) + PLAYED_BONUS * (rows >= DEALT_ROWS)
    bonuses = np.zeros((len(places), len(KINDS)))
    bonuses[1:] += credit * FITS[seen[:-1]]
    bonuses[:-1] += credit * FITS.T[seen[1:]]
    return bonuses


def _cards_in_play(seen: list[Card], locked_stacks: int) -> Kinds:
    """The kind of each card of the deck, less the suits that must be the locked ones."""
    locked = sorted(SUITS, key=Counter(seen).__getitem__)[:locked_stacks]
    return np.array([KINDS.index(card) for card in DECK.elements() if card not in locked])


PAPER = Box.between(
    layout.PLAY_AREA.x + 24,
    layout.STRIPES[-1].bottom + 6,
    layout.PLAY_AREA.right - 20,
    layout.BOTTOM_BAR.y - 4,
)
"""The paper that the columns lie on, clear of the shading at its sides."""
STEP = 2, 9
LEAST_EDGE = 0.2
"""The change of tone at a card's side. Compression and uneven light change it by less."""
LEAST_EDGE_SAMPLES = 3


class Cause(NamedTuple):
    reason: str
    place: Box
    """In the layout."""


def _find_cause(
    surfaces: Surfaces,
    in_view: Box,
    marked: Collection[Place],
    heights: Sequence[int],
    locked: Collection[int],
) -> Cause | None:
    """Why the cards that show are not the deck. This only words a refusal, and never causes one.

    `heights` counts each pile's marks as far as its first place without one.
    """
    next_places = [Place(pile, heights[pile]) for pile in PILES if pile not in locked]
    for place in next_places:
        if place.row < layout.MOST_ROWS and not in_view.holds(layout.mark_box(*place)):
            return Cause(f"the picture's edge cuts off {pile_name(place.pile)}", place.box)
    if surfaces.shows_card_back(CELL):
        reason = "the cards are still being dealt: the deck lies on the cell"
        return Cause(reason, card_box(CELL, 0))
    for place in next_places:
        if any(other.pile == place.pile and other.row > place.row for other in marked):
            return _hidden(place)
    taken = [_footprint(pile, heights[pile] or int(pile in locked)) for pile in range(COLUMNS)]
    if stray := _find_stray(surfaces, in_view, taken):
        return _stray_cause(stray, heights)
    return None


def _hidden(place: Place) -> Cause:
    return Cause(f"the card at {place} is hidden or on the move", place.box)


def _stray_cause(stray: Box, heights: Sequence[int]) -> Cause:
    column = min(range(COLUMNS), key=lambda pile: abs(card_box(pile, 0).centre.x - stray.centre.x))
    place = Place(column, heights[column])
    # What shows of a card whose mark is hidden lies where the column would go on.
    if _footprint(column, place.row + 1).grown(STEP[1]).holds(stray):
        return _hidden(place)
    return Cause(f"a moving card or a window lies over the table at {pile_name(column)}", stray)


def _find_stray(surfaces: Surfaces, in_view: Box, taken: list[Box]) -> Box | None:
    """The box round the upright edges on what should be bare paper.

    Level edges do not count, since scan lines and rolling bars make those too.
    """
    area = PAPER.overlap(in_view.grown(-4))
    tones = surfaces.tones(area, STEP)
    edges = (np.abs(tones[:, 2:] - tones[:, :-2]) > LEAST_EDGE).astype(np.uint8)
    to_layout = Transform(*STEP, area.x + STEP[0], area.y)
    for box in (*taken, layout.CELL_FRAME.grown(6)):
        left, top, width, height = map(round, to_layout.inverse.box(box))
        cv2.rectangle(edges, (left, top, width, height), 0, cv2.FILLED)
    upright = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((2, 1), np.uint8))
    if cv2.countNonZero(upright) < LEAST_EDGE_SAMPLES:
        return None
    return to_layout.box(Box(*cv2.boundingRect(upright)))


def _footprint(column: int, cards: int) -> Box:
    """The paper that so many cards take up, with their shadow."""
    first, last = card_box(column, 0), card_box(column, cards - 1)
    if not cards:
        return first._replace(width=0, height=0)
    return Box.between(
        first.x - 8, first.y - layout.LOCKED_RISE - 4, first.right + 4, last.bottom + 6
    )
