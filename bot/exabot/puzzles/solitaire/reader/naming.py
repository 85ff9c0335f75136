"""Name all the cards together, as the best way to hand out the known deck among the marks seen."""

from collections import Counter

import numpy as np

from exabot.puzzles.solitaire.reader.marks import Match, Place
from exabot.puzzles.solitaire.reader.matching import MARKS, TEMPLATE_ERROR
from exabot.vision.assignment import Costs, Kinds, MismatchError, TieError, assign
from exabot_solver.solitaire.cards import DECK, SUITS, Card, deck_fault, fits, is_red, mark_of
from exabot_solver.solitaire.rules import COLUMNS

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
