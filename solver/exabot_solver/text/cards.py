"""Solitaire boards from rows of card names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from exabot_solver.errors import InputError
from exabot_solver.solitaire.cards import (
    DECK,
    NUMBERS,
    SUIT_NAMES,
    SUIT_SIGNS,
    SUITS,
    Card,
    deck_fault,
    is_red,
    mark_of,
)
from exabot_solver.solitaire.rules import COLUMNS, LOCKED, Solitaire, pile_name
from exabot_solver.text.lines import Line, quoted, split_rows

NO_CARD = "."
_LOCKED = LOCKED[0]
_CELL_LABEL = re.compile(r"(?:\bfree\s*)?\bcell\b\s*[:=]?", re.IGNORECASE)
_EMPTY_CELL = (NO_CARD, "-", "_", "none", "empty")
_OTHER_SIGNS = {"♤": "s", "♡": "h", "❤": "h", "♢": "d", "♧": "c"}
_SIGNS = {sign: suit for suit, sign in SUIT_SIGNS.items()} | _OTHER_SIGNS


def _spellings() -> dict[str, Card]:
    spellings = {suit: suit for suit in SUITS} | {SUIT_NAMES[suit]: suit for suit in SUITS} | _SIGNS
    for card in NUMBERS:
        signs = [sign for sign, suit in _SIGNS.items() if is_red(suit) == is_red(card)]
        for colour in (card[0], *signs):
            spellings[colour + mark_of(card)] = spellings[mark_of(card) + colour] = card
    return spellings


CARD_SPELLINGS = _spellings()
_SLOT_SPELLINGS = CARD_SPELLINGS | {_LOCKED: _LOCKED, NO_CARD: NO_CARD, "_": NO_CARD}


class _Slot(NamedTuple):
    """A card, a locked stack, no card, or a token that is none of these."""

    name: str
    line: Line


def belongs_to_solitaire(token: str) -> bool:
    return token in _SLOT_SPELLINGS or bool(_CELL_LABEL.match(token))


def read_solitaire(lines: Sequence[Line]) -> Solitaire:
    table, cell = _split_off_cell(split_rows(lines))
    rows = [
        [_slot(token, row) for token in tokens]
        for row, tokens in zip(table, _fields(table) or [row.tokens for row in table], strict=True)
    ]
    slots = [slot for row in rows for slot in row]
    _check_deck([*slots, *cell])
    if not cell and all(slot.name in DECK for slot in slots):
        _check_not_columns(table, lines)
        return Solitaire.dealt([slot.name for slot in slots])

    for row in rows:
        if len(row) % COLUMNS:
            raise row[0].line.fault(
                f"a row of a game in progress has {COLUMNS} places, not {len(row)}; "
                f"write {NO_CARD!r} where there is no card"
            )
    columns = [_column(slots[index::COLUMNS], index) for index in range(COLUMNS)]
    return Solitaire(columns, cell[0].name if cell else None)


def _slot(token: str, line: Line) -> _Slot:
    return _Slot(_SLOT_SPELLINGS.get(token, token), line)


def _split_off_cell(rows: Sequence[Line]) -> tuple[list[Line], list[_Slot]]:
    """The rows of the table, and the card in the cell if there is one."""
    table, labelled = [], []
    for row in rows:
        before, *after = (Line(row.number, part) for part in _CELL_LABEL.split(row.text))
        table += [before] if before.tokens else []
        labelled += after
    if len(labelled) > 1:
        raise labelled[1].fault("the cell is given twice")
    cell = [_slot(t, line) for line in labelled for t in line.tokens if t not in _EMPTY_CELL]
    if len(cell) > 1 or (cell and cell[0].name == _LOCKED):
        raise cell[0].line.fault(f"the cell holds one card, not {quoted(labelled[0].text.strip())}")
    return table, cell


def _fields(rows: Sequence[Line]) -> list[list[str]]:
    """The rows as a spreadsheet saves them, with an empty field for no card; or nothing."""
    grid = [[Line(0, field).tokens for field in re.split("[,;\t]", row.text)] for row in rows]
    if any(len(row) != COLUMNS or max(map(len, row)) > 1 for row in grid):
        return []
    return [[field[0] if field else NO_CARD for field in row] for row in grid]


def _check_deck(slots: Sequence[_Slot]) -> None:
    names = [slot.name for slot in slots]
    cards = [name for name in names if name in DECK]
    if len(cards) >= 2 * DECK.total():
        raise InputError(
            f"there are {len(cards):,} cards, too many for one deck of {DECK.total()}; "
            "for one board a line, use --batch"
        )
    fault = deck_fault(cards, names.count(_LOCKED))
    for name, line in slots:
        if name not in _SLOT_SPELLINGS:
            choices = f"cards are r6 to r10, b6 to b10 and {' '.join(SUITS)}"
            raise line.token_fault(name, f"is not a card; {choices}" + (fault and f" ({fault})"))
    if fault:
        places = [_places(card, slots) for card in Counter(cards) - DECK]
        raise InputError("; ".join([f"the cards do not add up to the deck ({fault})", *places]))


def _places(card: Card, slots: Sequence[_Slot]) -> str:
    numbers = sorted({line.number for name, line in slots if name == card})
    return f"{card} is on {', '.join(f'line {number}' for number in numbers)}"


def _check_not_columns(rows: Sequence[Line], lines: Sequence[Line]) -> None:
    """Nine bracketed lists look like the JSON's columns, but text goes row by row."""
    if len(rows) == COLUMNS and sum(line.text.count("[") for line in lines) >= COLUMNS:
        raise rows[0].fault(
            f"these {COLUMNS} lists could be rows or columns; write the deal row by row without "
            'brackets, or give the columns as {"columns": [...]}'
        )


def _column(slots: Sequence[_Slot], index: int) -> list[Card]:
    for above, (name, line) in pairwise(slots):
        if name != NO_CARD and above.name == NO_CARD:
            raise line.token_fault(name, f"has a gap above it in {pile_name(index)}")
        if name != NO_CARD and _LOCKED in (name, above.name):
            raise line.token_fault(name, f"shares {pile_name(index)}, but a locked stack is alone")
    return [slot.name for slot in slots if slot.name != NO_CARD]
