"""How the practice table behaves. It draws nothing and is told the time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from exabot.geometry import Point
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.artwork import BUTTONS, CARD
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, lifted, place
from exabot_solver.solitaire.cards import Cards, top_run
from exabot_solver.solitaire.rules import CELL, LOCKED, CardMove, Piles, Solitaire

DEAL_SECONDS = 2.0
LANDING_SECONDS = 0.06
BANNER_SECONDS = 0.5
_LONG_AGO = -math.inf


class Held(NamedTuple):
    """The cards being dragged, and where on the first of them the pointer is."""

    source: int
    cards: Cards
    grip: Point


class _Landing(NamedTuple):
    """Dropped cards on their way to rest, over the piles as they were."""

    piles: Piles
    dropped: Loose
    goal: Point


class PracticeTable:
    """One game after another. When the deals run out, the last is dealt again.

    Like the game, it sees the mouse only when `sample` is called, in layout coordinates. Input
    passes through `press`, `grab`, `drop`, `play` and `new_game`, and held cards are placed by
    `in_the_air` and `pile_under`. A subclass may override any of them.
    """

    def __init__(self, deals: Iterator[Solitaire], deal_seconds: float = DEAL_SECONDS) -> None:
        self._deals, self._deal_seconds = deals, deal_seconds
        self.board = self._deal = next(deals)
        self.wins = 0
        self.landing_seconds = LANDING_SECONDS
        self.click_seconds = self.click_distance = 0.0
        """A press shorter than either is a click: the cards stay on the pointer until the next."""
        self.held: Held | None = None
        self._grabbed = _LONG_AGO, Point(0, 0)
        self.instructions = False
        self.now, self.pointer, self._down = 0.0, Point(0, 0), False
        self._landing: _Landing | None = None
        self.dealt_at = self.dropped_at = _LONG_AGO

    @property
    def dealing(self) -> bool:
        return self.now < self.dealt_at + self._deal_seconds

    def sample(self, now: float, pointer: Point, down: bool) -> None:
        was_down = self._down
        self.now, self.pointer, self._down = now, pointer, down
        if down and not was_down:
            self.press()
        elif was_down and not down and self.held and not self.was_a_click():
            self.drop(self.held, self.pile_under(self.held))

    def was_a_click(self) -> bool:
        """Whether the press that has just ended leaves its cards on the pointer."""
        time, place = self._grabbed
        is_near = math.dist(self.pointer, place) < self.click_distance
        return is_near or self.now - time < self.click_seconds

    def escape(self) -> None:
        self.instructions = False

    def press(self) -> None:
        if self.held:
            self.drop(self.held, self.pile_under(self.held))
        elif self.instructions:
            self.escape()
        elif layout.INSTRUCTIONS.contains(self.pointer):
            self.instructions = True
        elif layout.NEW_GAME.contains(self.pointer):
            self.new_game()
        elif not (self.dealing or self.board.won) and (spot := self.card_under_pointer()):
            self.grab(*spot)

    def grab(self, pile: int, row: int) -> None:
        """Lift the card and those on it, if they are a run."""
        cards = self.board.piles[pile][row:]
        if cards != LOCKED and cards == top_run(cards):
            x, y = place(pile, row)
            self.held = Held(pile, cards, Point(self.pointer.x - x, self.pointer.y - y))
            self._grabbed = self.now, self.pointer

    def drop(self, held: Held, target: int | None) -> None:
        """Put the cards on the target, or back where they came from if it does not take them."""
        before = self.board
        if target is not None:
            move = CardMove(held.source, target, held.cards)
            if move in before.legal_moves():
                self.play(move)
        if target is None or self.board == before:
            target = held.source
        piles = lifted(before.piles, held.source, held.cards)
        self._landing = _Landing(piles, self.in_the_air(held), place(target, len(piles[target])))
        self.held, self.dropped_at = None, self.now

    def play(self, move: CardMove) -> None:
        self.board = self.board.apply(move)
        self.wins += self.board.won

    def new_game(self) -> None:
        self.board = self._deal = next(self._deals, self._deal)
        self.held, self.dealt_at, self.dropped_at = None, self.now, _LONG_AGO

    def card_under_pointer(self) -> tuple[int, int] | None:
        """The pile and row of the uppermost card there."""
        spots = (
            (pile, row)
            for pile, cards in enumerate(self.board.piles)
            if 0 <= self.pointer.x - place(pile, 0).x < layout.CARD_WIDTH
            for row in range(len(cards))
            if layout.card_box(pile, row).contains(self.pointer)
        )
        return max(spots, default=None)

    def scene(self, now: float) -> Scene:
        lit = next((button for button in BUTTONS if button.contains(self.pointer)), None)
        return replace(
            self._cards(now), wins=self.wins, instructions=self.instructions, lit_button=lit
        )

    def _cards(self, now: float) -> Scene:
        since_deal, since_drop = now - self.dealt_at, now - self.dropped_at
        if since_deal < self._deal_seconds:
            return dealing_scene(self.board, since_deal / self._deal_seconds)
        if held := self.held:
            return Scene(
                lifted(self.board.piles, held.source, held.cards), (self.in_the_air(held),)
            )
        if self._landing and since_drop < self.landing_seconds:
            piles, dropped, goal = self._landing
            return Scene(piles, (dropped.towards(goal, since_drop / self.landing_seconds),))
        banner = min(1, (since_drop - self.landing_seconds) / BANNER_SECONDS)
        return Scene(self.board.piles, banner=banner if self.board.won else 0)

    def in_the_air(self, held: Held) -> Loose:
        return Loose(held.cards, Point(self.pointer.x - held.grip.x, self.pointer.y - held.grip.y))

    def pile_under(self, held: Held) -> int | None:
        """The pile whose exposed card, slot or cell the first held card overlaps most."""
        card = CARD.moved(*self.in_the_air(held).corner)
        overlaps = [
            card.overlap(layout.card_box(pile, max(0, len(cards) - 1))).area
            for pile, cards in enumerate(self.board.piles)
        ]
        return overlaps.index(max(overlaps)) if any(overlaps) else None


_FLIGHT = 0.12
"""The share of the whole deal that one card spends in the air."""


def dealing_scene(board: Solitaire, progress: float) -> Scene:
    """The board partway through being dealt, row by row, from a deck on the cell."""
    spots = sorted(
        (row, pile) for pile, cards in enumerate(board.piles) for row in range(len(cards))
    )
    piles: list[Cards] = [() for _ in board.piles]
    flying = []
    for turn, (row, pile) in enumerate(spots):
        card = board.piles[pile][row : row + 1]
        flown = (progress - (1 - _FLIGHT) * (turn + 1) / len(spots)) / _FLIGHT
        if flown >= 1:
            piles[pile] += card
        elif flown > 0:
            flying.append(Loose(card, place(CELL, 0)).towards(place(pile, row), flown))
        else:
            piles[CELL] = LOCKED  # The deck looks like a locked stack.
    return Scene(tuple(piles), tuple(flying))
