"""The playing loop, for any puzzle: look, plan, act, and believe only the screen."""

import math
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from exabot.errors import StuckError
from exabot.play.game import Game, Step
from exabot.play.hand import Hand
from exabot.play.listener import Listener
from exabot.play.observing import IDLE_POLL, await_game
from exabot.play.tally import Tally
from exabot.play.watcher import Sight, Watcher
from exabot.shapes import Point

Seen = TypeVar("Seen", bound=Sight)

PATIENCE = 30.0
"""Seconds without getting nearer a win, after which the run gives up."""
GAPS_OF_PATIENCE = 20
"""A slow fixed pace adds the pauses of a few moves to that."""
SETTLING = 0.6
"""How long a board other than the expected one must stay before it is believed."""
NEW_GAME_PATIENCE = 2.5
"""A second click on a button that did answer would throw away a fresh deal, so wait longer."""
MOST_LOSSES_IN_A_ROW = 10
WORTH_MENTIONING = 1.0
"""A picture that is unreadable for less than this is only a card on its way."""
BUSY_POLL = 0.003
SHIFT = 8
"""Two readings of a board that has not moved place it within this many units."""


class Player(Generic[Seen]):
    """Each turn does one thing, on a board that the screen has only just confirmed."""

    def __init__(
        self, game: Game[Seen], watcher: Watcher[Seen], hand: Hand, tally: Tally, listener: Listener
    ) -> None:
        self._game, self._watcher, self._hand = game, watcher, hand
        self._tally, self._listener = tally, listener
        self._clock, self._pace = hand.clock, hand.pace
        self._plan: deque[Step] = deque()
        self._has_moved = False
        self._losses_in_a_row = 0
        self._fewest_steps = math.inf
        self._progressed_at = 0.0
        self.last_sight: Seen | None = None

    def win(self, games: int, wait: float) -> None:
        """Play until the tally has that many wins. Raises `StuckError` if that cannot be done."""
        await_game(self._watcher, self._clock, wait, enough=lambda _: self._watcher.has_found)
        self._hand.take()
        self._start_afresh()
        sight = self._await(lambda _: True)
        while self._tally.wins < games:
            sight = self._take_turn(sight)

    def _take_turn(self, sight: Seen) -> Seen:
        if sight.won and self._has_moved:
            self._tally.wins += 1
            self._has_moved, self._losses_in_a_row = False, 0
            self._listener.on_win()
            return sight
        if sight.won:
            return self._deal_again(sight)
        if self._plan and self._plan[0].before == sight.board and self._game.allows(self._plan[0]):
            return self._make_step(sight, self._plan[0])
        plan = self._game.plan(sight)
        if plan is None:
            return self._give_up(sight)
        self._plan = deque(plan)
        self._note_progress()
        # Planning took time, so look again. If the plan has a step that the game has refused
        # before, there is no other way to win, so it is tried.
        again = self._await_same(sight)
        return self._make_step(again, plan[0]) if _same(again, sight) else again

    def _make_step(self, sight: Seen, step: Step) -> Seen:
        self._listener.on_step(step, len(self._plan))
        if (changed := self._reach(sight, self._game.grip(sight, step))) is not None:
            return changed
        self._game.perform(sight, step)
        self._has_moved = True
        seen = self._await(lambda seen: seen.confirms(step.after))
        self._tally.moves += not _same(seen, sight)
        if seen.confirms(step.after):
            self._pace.succeeded(self._clock.now() - self._hand.last_event)
            self._plan.popleft()
            self._note_progress()
        else:
            self._tally.retries += 1
            self._pace.failed()
        return seen

    def _give_up(self, sight: Seen) -> Seen:
        """Deal again, once it is beyond doubt that the lost board is really there."""
        steady = self._await(lambda _: False)
        if not _same(steady, sight):
            return steady
        if self._losses_in_a_row >= MOST_LOSSES_IN_A_ROW:
            raise StuckError(f"{MOST_LOSSES_IN_A_ROW} deals in a row could not be won.")
        fresh = self._deal_again(steady)
        if not _same(fresh, steady):
            self._tally.redeals += 1
            self._losses_in_a_row += 1
            self._listener.on_news("That deal could not be won: dealt again.")
        return fresh

    def _deal_again(self, old: Seen) -> Seen:
        if (changed := self._reach(old, self._game.new_game_button(old))) is not None:
            return changed
        self._hand.click(held=2 * self._pace.lag)
        seen = self._await(lambda seen: not _same(seen, old), NEW_GAME_PATIENCE)
        if _same(seen, old):
            self._tally.retries += 1
            self._pace.failed()
            return seen
        self._start_afresh()
        # The last card may look dealt a moment before the game lets anything be moved.
        return self._await(lambda _: False, self._pace.lag)

    def _reach(self, sight: Seen, point: Point) -> Seen | None:
        """Go to the point. If that took a pause, look again, and return what has changed."""
        self._hand.hover(point)
        if not self._pace.gap:
            return None
        again = self._await_same(sight)
        in_place = math.dist(again.area_on_desktop, sight.area_on_desktop) < SHIFT
        return None if in_place and _same(again, sight) else again

    def _await_same(self, sight: Seen) -> Seen:
        return self._await(lambda seen: _same(seen, sight))

    def _await(self, expected: Callable[[Seen], bool], settling: float | None = None) -> Seen:
        """The first expected sight, or any other that stays for `settling` seconds."""
        if settling is None:
            settling = max(SETTLING, 3 * self._pace.lag)
        steady, since = None, self._clock.now()
        while True:
            seen, now = self._watcher.look(), self._clock.now()
            if not _same(seen, steady):
                steady, since = seen, now
            if seen is not None:
                self._check_progress("the game does not follow the mouse")
                self.last_sight = seen
                if expected(seen) or now - since >= settling:
                    return seen
            elif now - since > WORTH_MENTIONING:
                self._check_progress(str(self._watcher.fault))
                self._listener.on_wait(str(self._watcher.fault))
            self._hand.rest(BUSY_POLL if now - since < 2 * self._pace.lag else IDLE_POLL)

    def _start_afresh(self) -> None:
        self._plan.clear()
        self._has_moved = False
        self._fewest_steps, self._progressed_at = math.inf, self._clock.now()

    def _note_progress(self) -> None:
        if len(self._plan) < self._fewest_steps:
            self._fewest_steps, self._progressed_at = len(self._plan), self._clock.now()

    def _check_progress(self, reason: str) -> None:
        patience = PATIENCE + GAPS_OF_PATIENCE * self._pace.least_gap
        if self._clock.now() - self._progressed_at > patience:
            raise StuckError(f"No progress for {patience:.0f} seconds: {reason}.")


def _same(one: Sight | None, other: Sight | None) -> bool:
    """Whether two looks found the same thing. The won board and the banner after it are one."""
    if one is None or other is None:
        return one is other
    return one.won == other.won and (one.won or one.board == other.board)
