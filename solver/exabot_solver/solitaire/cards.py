"""The deck, and which card goes on which."""

from collections import Counter
from collections.abc import Iterable

Card = str
"""`r6` to `r10`, `b6` to `b10`, or a face card's suit: `s`, `h`, `d`, `c`."""

Cards = tuple[Card, ...]

RANKS = range(6, 11)
SUITS: Cards = ("s", "h", "d", "c")
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
NUMBERS: Cards = tuple(f"{colour}{rank}" for colour in "rb" for rank in RANKS)
TENS: Cards = ("r10", "b10")
SUIT_SIZE = 4
DECK = Counter(dict.fromkeys(NUMBERS, 2) | dict.fromkeys(SUITS, SUIT_SIZE))

# The one kind of card that may be put on each kind. Nothing goes on a 6.
TAKES: dict[Card, Card] = {suit: suit for suit in SUITS} | {
    f"{colour}{rank}": f"{other}{rank - 1}" for colour, other in ("rb", "br") for rank in RANKS[1:]
}


def fits(card: Card, base: Card) -> bool:
    return TAKES.get(base) == card


def is_red(card: Card) -> bool:
    return card[0] in "rhd"


def mark_of(card: Card) -> str:
    """What the card's corner shows: its number or its suit."""
    return card[1:] or card


def top_run(cards: Cards) -> Cards:
    """The longest stack at the exposed end that can move together."""
    start = max(0, len(cards) - 1)
    while start and fits(cards[start], cards[start - 1]):
        start -= 1
    return cards[start:]


def deck_fault(cards: Iterable[Card], locked_stacks: int) -> str:
    """Say how the cards fall short of the deck, or nothing if they are the deck."""
    seen = Counter(cards)
    absent_suits = [suit for suit in SUITS if not seen[suit]]
    seen.update(dict.fromkeys(absent_suits[:locked_stacks], SUIT_SIZE))
    if dict(seen) == dict(DECK) and locked_stacks == len(absent_suits):
        return ""
    faults = [
        f"{words}: {' '.join(wrong.elements())}"
        for words, wrong in (("missing", DECK - seen), ("too many", seen - DECK))
        if wrong
    ]
    if locked_stacks > len(absent_suits):
        faults.append(f"locked stacks: {locked_stacks}, but suits out of play: {len(absent_suits)}")
    return "; ".join(faults)
