"""The forms of a solitaire board: a fresh deal, nine columns, or the rows of a game in progress."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from more_itertools import chunked

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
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
from exabot_solver.text.lines import Line, all_words, is_number, words_of
from exabot_solver.text.readings import Reading, Text, each

_FACES = "jqka"
_SUIT_MARKS = (
    {suit: suit for suit in SUITS}
    | {sign: suit for suit, sign in SUIT_SIGNS.items()}
    | {"♤": "s", "♡": "h", "❤": "h", "♢": "d", "♧": "c"}
)


def _colour(card: Card) -> str:
    return "red" if is_red(card) else "black"


def _number_cards() -> dict[tuple[str, ...], Card]:
    """A number with its colour, or with a suit of that colour: `r10`, `10d`, `T♦`."""
    return {
        (rank, colour): card
        for card in NUMBERS
        for rank in (mark_of(card), mark_of(card).replace("10", "t"))
        for colour, suit in [(_colour(card), card), (_colour(card)[0], card), *_SUIT_MARKS.items()]
        if is_red(suit) == is_red(card)
    }


def _face_cards() -> dict[tuple[str, ...], Card]:
    """A suit alone, with its colour, or with a face, which plays no part: `s`, `SB`, `K♠`."""
    return {(SUIT_NAMES[suit],): suit for suit in SUITS} | {
        (mark, extra): suit
        for mark, suit in _SUIT_MARKS.items()
        for extra in ("", _colour(suit)[0], *_FACES)
    }


CARD_SPELLINGS = {
    "".join(order): card
    for parts, card in (_number_cards() | _face_cards()).items()
    for order in permutations(parts)
}


NO_CARD = "."
CELL_LABEL = re.compile(r"(?:\bfree\s*)?\bcell\b\s*[:=]?", re.IGNORECASE)
_LOCKED = LOCKED[0]
_DEALT_TO_EACH = DECK.total() // COLUMNS
_RUN_ON = re.compile(r"[rb](?:10|\w)|(?:10|[\dt])[rb]|\w")
_EMPTY_CELL = (NO_CARD, "-", "_", "none", "empty")
_GROUP_BREAKS = (r"\n", r"[|\n]", r"[;\n]", r"[,\n]", r"[\t\n]", r"\s{2,}|\n", r"\s")
_SLOT_SPELLINGS = CARD_SPELLINGS | {_LOCKED: _LOCKED, NO_CARD: NO_CARD, "_": NO_CARD}


class _Slot(NamedTuple):
    """A card, a locked stack, no card, or a word that is none of these."""

    name: str
    line: Line


def is_piece(word: str) -> bool:
    return word in _SLOT_SPELLINGS


def claims(text: Text) -> bool:
    """Card names. `c a b`, `hearts` and `7s` are no deals, though they could hold cards."""
    words = all_words(text.rows)
    cards = [word for word in words if word in CARD_SPELLINGS]
    is_plain = any(not card.isalpha() for card in cards) or len(cards) == len(words) > 1
    is_word = len(words) == 1 and words[0] not in DECK
    return is_plain and not is_word and len(cards) > sum(map(is_number, words))


def _table(text: Text) -> Reading | None:
    if not text.is_meant:
        return None
    table, cell = _split_off_cell(text.rows)
    fields = _fields(table) or [row.words for row in table]
    rows = [[_slot(word, row) for word in words] for row, words in zip(table, fields, strict=True)]
    slots = [slot for row in rows for slot in row]
    _check_deck([*slots, *cell])
    if not cell and all(slot.name in DECK for slot in slots):
        return Reading(_deal([slot.name for slot in slots], table), "a fresh deal")

    for row in rows:
        if len(row) % COLUMNS:
            raise row[0].line.fault(
                f"a row of a game in progress has {COLUMNS} places, not {len(row)}; "
                f"write it row by row, with {NO_CARD!r} where there is no card"
            )
    columns = [_column(slots[index::COLUMNS], index) for index in range(COLUMNS)]
    return Reading(Solitaire(columns, cell[0].name if cell else None), "a game in progress")


def _coded_deal(text: Text) -> Reading | None:
    """The deck's pairs and fours, under other names or without spaces. No stack looks like that."""
    words = all_words(text.rows)
    if text.is_meant or len(words) not in (1, DECK.total()):
        return None
    splits = [words] if len(words) > 1 else [[*words[0]], _RUN_ON.findall(words[0])]
    if any(sorted(Counter(names).values()) == sorted(DECK.values()) for names in splits):
        return Reading(None, "a deal", "write the names of its cards, with spaces")
    return None


FORMS = (_table, _coded_deal)


def read_json(record: Mapping[str, Any]) -> Solitaire:
    cell = None if record.get("cell") is None else _card(record["cell"])
    return Solitaire(each(record["columns"], lambda column: each(column, _card)), cell)


def _card(value: object) -> Card:
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not a card")
    name = value.strip().lower()
    return CARD_SPELLINGS.get(name, name)


def _deal(cards: Sequence[Card], rows: Sequence[Line]) -> Solitaire:
    """All the cards and no gaps: row by row, unless they stand in nine groups of four."""
    text = "\n".join(row.text for row in rows)
    for sign in _GROUP_BREAKS:
        if all(len(words_of(group)) in (0, _DEALT_TO_EACH) for group in re.split(sign, text)):
            return Solitaire(chunked(cards, _DEALT_TO_EACH))
    if len(rows) == COLUMNS:
        choices = [
            Choice("a fresh deal", "write four lines of nine"),
            Choice("the columns of a game in progress", 'write JSON: {"columns": [...]}'),
        ]
        raise ChoiceError("these nine groups of cards could be rows or columns", choices)
    return Solitaire.dealt(cards)


def _slot(word: str, line: Line) -> _Slot:
    return _Slot(_SLOT_SPELLINGS.get(word, word), line)


def _split_off_cell(rows: Sequence[Line]) -> tuple[list[Line], list[_Slot]]:
    """The rows of the table, and the card in the cell if there is one."""
    table, labelled = [], []
    for row in rows:
        before, *after = (Line.of(row.number, part) for part in CELL_LABEL.split(row.text))
        table += [before] if before.words else []
        labelled += after
    if len(labelled) > 1:
        raise labelled[1].fault("the cell is given twice")
    cell = [_slot(t, line) for line in labelled for t in line.words if t not in _EMPTY_CELL]
    if len(cell) > 1 or (cell and cell[0].name == _LOCKED):
        raise cell[0].line.fault(f"the cell holds one card, not {quoted(labelled[0].text.strip())}")
    return table, cell


def _fields(rows: Sequence[Line]) -> list[list[str]]:
    """The rows as a spreadsheet saves them, with an empty field for no card; or nothing."""
    grid = [[words_of(field) for field in re.split("[,;\t]", row.text)] for row in rows]
    if any(len(row) != COLUMNS or max(map(len, row)) > 1 for row in grid):
        return []
    return [[field[0] if field else NO_CARD for field in row] for row in grid]


def _check_deck(slots: Sequence[_Slot]) -> None:
    names = [slot.name for slot in slots]
    cards = [name for name in names if name in DECK]
    if len(cards) >= 2 * DECK.total():
        surplus = f"there are {len(cards):,} cards, too many for one deck of {DECK.total()}"
        raise ChoiceError(surplus, [Choice("several boards", batch=True)])
    fault = deck_fault(cards, names.count(_LOCKED))
    for name, line in slots:
        if name not in _SLOT_SPELLINGS:
            choices = f"cards are r6 to r10, b6 to b10 and {' '.join(SUITS)}"
            raise line.word_fault(name, f"is not a card; {choices}" + (fault and f" ({fault})"))
    if fault:
        places = [_places(card, slots) for card in Counter(cards) - DECK]
        raise InputError("; ".join([f"the cards do not add up to the deck ({fault})", *places]))


def _places(card: Card, slots: Sequence[_Slot]) -> str:
    numbers = sorted({line.number for name, line in slots if name == card})
    return f"{card} is on {', '.join(f'line {number}' for number in numbers)}"


def _column(slots: Sequence[_Slot], index: int) -> list[Card]:
    for above, (name, line) in pairwise(slots):
        if name != NO_CARD and above.name == NO_CARD:
            raise line.word_fault(name, f"has a gap above it in {pile_name(index)}")
        if name != NO_CARD and _LOCKED in (name, above.name):
            raise line.word_fault(name, f"shares {pile_name(index)}, but a locked stack is alone")
    return [slot.name for slot in slots if slot.name != NO_CARD]
