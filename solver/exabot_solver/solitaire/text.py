"""Solitaire boards from rows of card names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from exabot_solver.errors import InputError
from exabot_solver.solitaire.cards import DECK, SUITS, Card, deck_fault
from exabot_solver.solitaire.rules import COLUMNS, LOCKED, Solitaire, pile_name
from exabot_solver.solitaire.spellings import CARD_SPELLINGS
from exabot_solver.text.advice import AS_BATCH
from exabot_solver.text.lines import Line, Text, quoted, split_rows
from exabot_solver.text.numbers import is_number

NO_CARD = "."
_LOCKED = LOCKED[0]
_DEALT_TO_EACH = DECK.total() // COLUMNS
_CELL_LABEL = re.compile(r"(?:\bfree\s*)?\bcell\b\s*[:=]?", re.IGNORECASE)
_RUN_ON = re.compile(r"[rb](?:10|\w)|(?:10|[\dt])[rb]|\w", re.IGNORECASE)
_EMPTY_CELL = (NO_CARD, "-", "_", "none", "empty")
_GROUP_BREAKS = (r"\n", r"[|\n]", r"[;\n]", r"[,\n]", r"[\t\n]", r"\s{2,}|\n", r"\s")
_SLOT_SPELLINGS = CARD_SPELLINGS | {_LOCKED: _LOCKED, NO_CARD: NO_CARD, "_": NO_CARD}


class _Slot(NamedTuple):
    """A card, a locked stack, no card, or a token that is none of these."""

    name: str
    line: Line


def belongs_to_solitaire(token: str) -> bool:
    return token in _SLOT_SPELLINGS or bool(_CELL_LABEL.match(token))


def names_cards(text: Text) -> bool:
    lines = [*text.title, *text.lines]
    tokens = [part for line in lines for token in line.tokens for part in token.split("/")]
    cards = [token for token in tokens if token in CARD_SPELLINGS]
    # `c a b`, `hearts` and `7s` are no deals, though some of their tokens could be cards.
    is_plain = any(not card.isalpha() for card in cards) or len(cards) == len(tokens) > 1
    is_word = len(tokens) == 1 and tokens[0] not in DECK
    return is_plain and not is_word and len(cards) > sum(map(is_number, tokens))


def holds_whole_deck(line: Line) -> bool:
    """Whether the line has the deck's pairs and fours, under any names, with or without spaces."""
    tokens = line.tokens
    splits = [tokens] if len(tokens) > 1 else [[*line.text.strip()], _RUN_ON.findall(line.text)]
    return any(sorted(Counter(names).values()) == sorted(DECK.values()) for names in splits)


def read_solitaire(text: Text) -> Solitaire:
    table, cell = _split_off_cell(split_rows(text.lines))
    rows = [
        [_slot(token, row) for token in tokens]
        for row, tokens in zip(table, _fields(table) or [row.tokens for row in table], strict=True)
    ]
    slots = [slot for row in rows for slot in row]
    _check_deck([*slots, *cell])
    if not cell and all(slot.name in DECK for slot in slots):
        return _deal([slot.name for slot in slots], table, text)

    for row in rows:
        if len(row) % COLUMNS:
            raise row[0].line.fault(
                f"a row of a game in progress has {COLUMNS} places, not {len(row)}; "
                f"write it row by row, with {NO_CARD!r} where there is no card"
            )
    columns = [_column(slots[index::COLUMNS], index) for index in range(COLUMNS)]
    return Solitaire(columns, cell[0].name if cell else None)


def _deal(cards: Sequence[Card], rows: Sequence[Line], text: Text) -> Solitaire:
    """All the cards and no gaps: row by row, unless they stand in nine groups of four."""
    if _is_grouped_in_columns(rows):
        text.warnings.append(
            "nine groups of four cards were read as the nine columns, each with its most covered "
            "card first; if they run row by row, write four lines of nine"
        )
        starts = range(0, len(cards), _DEALT_TO_EACH)
        return Solitaire(cards[start : start + _DEALT_TO_EACH] for start in starts)
    if len(rows) == COLUMNS:
        advice = 'give the columns of a game in progress as {"columns": [...]}'
        if sum(line.text.count("[") for line in text.lines) >= COLUMNS:
            raise rows[0].fault(f"these nine lists could be rows or columns; {advice}")
        text.warnings.append(f"these nine lines were read as a fresh deal, row by row; {advice}")
    return Solitaire.dealt(cards)


def _is_grouped_in_columns(rows: Sequence[Line]) -> bool:
    text = "\n".join(row.text for row in rows)
    return any(
        all(len(Line(0, group).tokens) in (0, _DEALT_TO_EACH) for group in re.split(sign, text))
        for sign in _GROUP_BREAKS
    )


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
            f"there are {len(cards):,} cards, too many for one deck of {DECK.total()}; {AS_BATCH}"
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


def _column(slots: Sequence[_Slot], index: int) -> list[Card]:
    for above, (name, line) in pairwise(slots):
        if name != NO_CARD and above.name == NO_CARD:
            raise line.token_fault(name, f"has a gap above it in {pile_name(index)}")
        if name != NO_CARD and _LOCKED in (name, above.name):
            raise line.token_fault(name, f"shares {pile_name(index)}, but a locked stack is alone")
    return [slot.name for slot in slots if slot.name != NO_CARD]
