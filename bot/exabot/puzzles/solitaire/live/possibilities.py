"""What the game may be holding, and the one rule for what may be sent to it.

Between a mouse event and the frame that shows it, exabot cannot know what the game did. So it keeps
every possibility. An event adds to them, since the game may miss it, ignore it, or notice it only
together with a later one. A frame, or enough time, removes some again.

Nothing here touches a screen or a mouse. All places are in the layout's pixels.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot_solver.solitaire.cards import Cards, top_run
from exabot_solver.solitaire.rules import LOCKED, PILES, CardMove, Solitaire

MIN_OVERLAP_PIXELS = layout.CARD_WIDTH / 3
"""Cards that overlap a pile by less than this lie far more on its neighbour."""


class Event(NamedTuple):
    """The mouse as an event leaves it. The game samples this once a frame."""

    point: Point
    is_down: bool


class Quirks(NamedTuple):
    """What this game may do with an event, as far as it has not been ruled out."""

    stale_press: bool = True
    """It takes a press where it last saw the pointer."""
    stale_drop: bool = True
    """It drops cards where it last saw them."""
    glides: bool = True
    """Held cards trail the pointer, and are dropped wherever they have got to."""
    grips_late: bool = True
    """Pressed cards stay in place, and are gripped from wherever the pointer has moved to."""
    click_carries: bool = True
    """A release leaves the cards on the pointer, even at the end of a drag."""


class Held(NamedTuple):
    source: int
    cards: Cards
    grip: Point
    """Where the pointer is, from the first card's corner."""
    extent: Box
    """The first card is somewhere in this box."""

    def at(self, pointer: Point) -> "Held":
        corner = pointer.x - self.grip.x, pointer.y - self.grip.y
        return self._replace(extent=Box(*corner, layout.CARD_WIDTH, layout.CARD_HEIGHT))


class Possibility(NamedTuple):
    board: Solitaire
    """Held cards still count to the pile that they came from."""
    mouse: Event
    """As the game last saw it."""
    held: Held | None = None
    moves: tuple[CardMove, ...] = ()
    """The moves that the game has made and that no frame has shown yet."""


Possibilities = frozenset[Possibility]


def is_safe(possibilities: Possibilities, planned: CardMove | None) -> bool:
    """The rule: in no possibility has the game made any move but the planned one."""
    return all(each.moves in ((), (planned,)) for each in possibilities)


# An event that is not yet safe is asked about again at every look.
@lru_cache(maxsize=256)
def after_event(possibilities: Possibilities, event: Event, quirks: Quirks) -> Possibilities:
    """Each old possibility remains, since the game may miss the event."""
    return possibilities.union(*(_outcomes(each, event, quirks) for each in possibilities))


def after_frame(possibilities: Possibilities, board: Solitaire) -> Possibilities:
    """A frame shows that board. The picture may be frozen, so only a change proves anything."""
    showing = [each for each in possibilities if each.board == board]
    if all(each.moves for each in showing):
        return frozenset(each._replace(moves=()) for each in showing)
    return possibilities


def caught_up(possibilities: Possibilities, mouse: Event) -> Possibilities:
    """The game is known to have seen the mouse as it is now, and held cards have followed it."""
    return frozenset(
        each._replace(held=each.held and each.held.at(mouse.point))
        for each in possibilities
        if each.mouse == mouse
    )


def _outcomes(before: Possibility, event: Event, quirks: Quirks) -> Iterator[Possibility]:
    """What may follow when the game sees the event."""
    seen = before._replace(mouse=event)
    is_press = event.is_down and not before.mouse.is_down
    is_release = before.mouse.is_down and not event.is_down
    if before.held is None:
        yield seen
        if is_press:
            for point in {event.point, before.mouse.point if quirks.stale_press else event.point}:
                if held := _picked_up(before.board, point):
                    yield seen._replace(held=_carried(held, event.point, quirks))
        return

    held = _carried(before.held, event.point, quirks)
    home = _home(before.board, held)
    if quirks.grips_late and event.is_down and before.held.extent == home:
        yield seen._replace(held=before.held._replace(grip=_grip(event.point, home)))
    # A release over the cards' own place may be a click in any game.
    if not is_release or quirks.click_carries or held.extent.overlap(home).area:
        yield seen._replace(held=held)
    if is_press or is_release:
        yield seen._replace(held=None)
        extents = {held.extent, before.held.extent if quirks.stale_drop else held.extent}
        for move in _drops(before.board, held, extents, event.point):
            yield Possibility(before.board.apply(move), event, None, (*before.moves, move))


def _picked_up(board: Solitaire, point: Point) -> Held | None:
    for pile, cards in enumerate(board.piles):
        if cards not in ((), LOCKED) and _pile_box(pile, cards).contains(point):
            row = min(
                int((point.y - layout.card_box(pile, 0).y) / layout.ROW_PITCH), len(cards) - 1
            )
            if top_run(cards[row:]) == cards[row:]:
                home = layout.card_box(pile, row)
                return Held(pile, cards[row:], _grip(point, home), home)
    return None


def _carried(held: Held, pointer: Point, quirks: Quirks) -> Held:
    arrived = held.at(pointer)
    if quirks.glides:
        return held._replace(extent=Box.around([held.extent, arrived.extent]))
    return arrived


def _drops(board: Solitaire, held: Held, extents: set[Box], pointer: Point) -> Iterator[CardMove]:
    """The game's drop test is unknown, so any pile under the cards or the pointer may take them."""
    for move, box in _targets(board, held.source, held.cards):
        overlaps = map(box.overlap, extents)
        is_under = any(each.area and each.width > MIN_OVERLAP_PIXELS for each in overlaps)
        if is_under or box.contains(pointer):
            yield move


@lru_cache(maxsize=64)
def _targets(board: Solitaire, source: int, cards: Cards) -> list[tuple[CardMove, Box]]:
    moves = filter(board.allows, (CardMove(source, pile, cards) for pile in PILES))
    return [(move, _pile_box(move.target, board.piles[move.target])) for move in moves]


def _pile_box(pile: int, cards: Cards) -> Box:
    x, y, width, height = layout.card_box(pile, 0)
    return Box(x, y, width, height + layout.ROW_PITCH * max(0, len(cards) - 1))


def _home(board: Solitaire, held: Held) -> Box:
    return layout.card_box(held.source, len(board.piles[held.source]) - len(held.cards))


def _grip(pointer: Point, card: Box) -> Point:
    return Point(pointer.x - card.x, pointer.y - card.y)
