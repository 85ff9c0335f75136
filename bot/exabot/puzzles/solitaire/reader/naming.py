"""Name all the cards together, as the best way to hand out the known deck among the marks seen."""

from collections import Counter

import lap
import numpy as np
from numpy.typing import NDArray

from exabot.errors import UnreadableError
from exabot.puzzles.solitaire.reader.marks import MARKS, Marks
from exabot_solver.solitaire.cards import DECK, SUITS, Card, deck_fault, fits, is_red, mark_of
from exabot_solver.solitaire.rules import CELL, COLUMNS, pile_name

Costs = NDArray[np.float64]
"""By place and by kind of card: how badly the card explains what is seen there."""

KINDS = list(DECK)
MARK_OF_KIND = [MARKS.index(mark_of(card)) for card in KINDS]
REDNESS_OF_KIND = np.array([1 if is_red(card) else -1 for card in KINDS])
FITS = np.array([[fits(card, base) for card in KINDS] for base in KINDS])

TEMPLATE_ERROR = 0.02
"""How far short of a perfect score our templates fall on the game's own marks."""
COLOUR_BORDER = 0.66
"""Ink is red if it absorbs less red light than this share of what the black ink does."""
COLOUR_WEIGHT = 4
NEAR_TIE = 0.15
"""The deck may overrule a mark by this much, and must win by this much."""
RUN_BONUS = NEAR_TIE / 3
"""Play builds runs, so a card that continues one is a little likelier than one that does not."""
PLAYED_BONUS = NEAR_TIE
"""Much likelier below the dealt rows, where only play can have put it."""
DEALT_ROWS = DECK.total() // COLUMNS


def name_cards(marks: Marks, locked_stacks: int) -> list[Card]:
    """Raises `UnreadableError` unless one way to hand out the deck is clearly best."""
    if not marks.places:
        raise UnreadableError("no card shows on the table")
    costs = _costs(marks)
    costs -= _run_bonuses(marks.places, costs.argmin(axis=1))
    at_face_value = [KINDS[kind] for kind in costs.argmin(axis=1)]
    deck = _cards_in_play(at_face_value, locked_stacks)
    if len(deck) != len(costs):
        raise UnreadableError(
            f"{len(costs)} cards show where there should be {len(deck)} "
            f"({deck_fault(at_face_value, locked_stacks)})"
        )
    kinds = deck[lap.lapjv(np.ascontiguousarray(costs[:, deck]))[1]]
    regrets = costs - costs[np.arange(len(costs)), kinds][:, None]

    worst = int(regrets.min(axis=1).argmin())
    if regrets[worst].min() < -NEAR_TIE:
        raise UnreadableError(
            f"the cards do not add up to the deck ({deck_fault(at_face_value, locked_stacks)}): "
            f"{place_name(*marks.places[worst])} shows {at_face_value[worst]}"
        )
    if (doubt := _find_doubt(regrets, kinds)) is not None:
        raise UnreadableError(f"the mark at {place_name(*marks.places[doubt])} is too unclear")
    return [KINDS[kind] for kind in kinds]


def place_name(pile: int, row: int) -> str:
    return pile_name(pile) + ("" if pile == CELL else f", row {row + 1}")


def _costs(marks: Marks) -> Costs:
    """The logarithm makes a small lead count for much in a sharp picture, and little in a blur."""
    shape = np.log(1 + TEMPLATE_ERROR - marks.scores[:, MARK_OF_KIND])
    # Whatever is locked, over a third of the cards that show are black.
    black_ink = np.sort(marks.blackness)[len(marks.blackness) * 4 // 5]
    too_black = (marks.blackness / max(black_ink, 0.1) - COLOUR_BORDER)[:, None] * REDNESS_OF_KIND
    return np.asarray(shape + COLOUR_WEIGHT * too_black.clip(0), np.float64)


def _run_bonuses(places: list[tuple[int, int]], seen: NDArray[np.intp]) -> Costs:
    """By place and by kind of card: the credit for forming a run with the cards above and below."""
    rows = np.array([[row] for _, row in places])[1:]
    credit = RUN_BONUS * (rows > 0) + PLAYED_BONUS * (rows >= DEALT_ROWS)
    bonuses = np.zeros((len(places), len(KINDS)))
    bonuses[1:] += credit * FITS[seen[:-1]]
    bonuses[:-1] += credit * FITS.T[seen[1:]]
    return bonuses


def _cards_in_play(seen: list[Card], locked_stacks: int) -> NDArray[np.intp]:
    """The kind of each card of the deck, less the suits that must be the locked ones."""
    locked = sorted(SUITS, key=Counter(seen).__getitem__)[:locked_stacks]
    return np.array([KINDS.index(card) for card in DECK.elements() if card not in locked])


def _find_doubt(regrets: Costs, kinds: NDArray[np.intp]) -> int | None:
    """A place whose card could change, with others in a ring, at next to no cost."""
    change = np.full((len(KINDS), len(KINDS)), np.inf)
    np.minimum.at(change, kinds, regrets)
    for via in range(len(KINDS)):
        change = np.minimum(change, change[:, via, None] + change[via])
    rings = regrets + change[:, kinds].T
    rings[np.arange(len(kinds)), kinds] = np.inf
    place = int(rings.min(axis=1).argmin())
    return place if rings[place].min() < NEAR_TIE else None
