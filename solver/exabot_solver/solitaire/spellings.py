"""Every name that people give a card, in lower case."""

from itertools import permutations

from exabot_solver.solitaire.cards import (
    NUMBERS,
    SUIT_NAMES,
    SUIT_SIGNS,
    SUITS,
    Card,
    is_red,
    mark_of,
)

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
