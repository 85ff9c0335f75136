"""Waiting for the board: doing what harmless thing may end it, saying why, and giving up."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from exabot.errors import OffScreenError, StuckError, UnavailableError
from exabot.play.devices import Mouse, Screen, await_rest
from exabot.play.game import Game, Snapshot, Step
from exabot.play.listener import Listener
from exabot.play.mover import Mover
from exabot.play.pace import SLOW_FRAME
from exabot.play.tracker import Tracker

AT_REST = 0.3
"""How long the user must have left the mouse alone before the bot takes it."""
TRYING = 30.0
"""Seconds of trying without getting nearer a win."""
MIN_TRIES = 20
"""Nor does it give up before so many tries, which a slow `--pace` or a freezing game makes long."""
FIRST_REMEDY, REMEDY_INTERVAL = 0.12, 5.0
"""Remedies begin so far into a wait, and thin out to one in so many seconds."""
LONGEST_GLIDE = 0.4
"""By then whatever a button that was left down is dragging has followed to the parking point."""
LONGEST_ANIMATION = 1.5
"""A picture that is unreadable for less than this is only a card on its way."""
LONGEST_DEAL = 7.0
SLOW_INTERVAL = 0.1


class Waiter:
    """Waiting for the game to show has a long limit. Trying moves that fail has a short one."""

    def __init__(
        self,
        game: Game,
        screen: Screen,
        tracker: Tracker,
        mover: Mover,
        listener: Listener,
        patience: float,
    ) -> None:
        self._game, self._screen, self._tracker, self._mover = game, screen, tracker, mover
        self._clock, self._listener = mover.clock, listener
        self._patience, self._tries = patience, 0
        self._trying_since = self._began_at = self._dealt_at = -math.inf
        self._waiting_since: float | None = None
        self._waited, self._remedy_due = 0.0, FIRST_REMEDY
        self._fewest_steps = math.inf

    def begin(self) -> None:
        """The game has been found, perhaps in the middle of a deal."""
        self._trying_since = self._began_at = self._clock.now()

    def await_hand(self, mouse: Mouse) -> None:
        """Wait until the user, who may be switching windows, has left off."""
        late = self._clock.now() + LONGEST_ANIMATION

        def tell(_: float) -> None:
            if self._clock.now() > late:
                self._trying_since = self._clock.now()
                self._listener.on_wait("the mouse or the keyboard is in use")

        await_rest(mouse, self._clock, AT_REST, tell)

    def await_board(
        self, settling: Callable[[Snapshot], float | None] = lambda _: None
    ) -> Snapshot:
        """The first board that stays for as long as `settling` asks, or at once if it says None.

        One that has to settle is also seen with the pointer parked, since what hangs on the pointer
        may look as if it lay in its place.
        """
        mover, steady, since, has_parked = self._mover, None, 0.0, False
        for _ in mover.poll():
            seen, now = self._tracker.look(), self._clock.now()
            if seen is None:
                steady, has_parked = None, False
                self.obstructed(self._tracker.cause())
                if self._waited > LONGEST_DEAL:
                    mover.wait_until(now + SLOW_INTERVAL)
                continue
            if steady is None or not same_board(seen.board, steady.board):
                steady, since = seen, now
            if (seconds := settling(seen)) is None:
                return seen
            has_parked = has_parked or (self._is_picture_due and self._game.park())
            parking_shows_at = mover.last_event_at + mover.pace.lag + mover.pace.gaps.hold / 2
            if has_parked and now >= max(since + seconds, parking_shows_at):
                return seen
        raise AssertionError("polling without a limit has ended")

    def board_goes(self, step: Step, seconds: float) -> bool:
        """Whether for that long after the step the screen shows no board that it could leave."""
        boards = [step.before, step.after, *map(step.before.apply, step.before.legal_moves())]
        for _ in self._mover.poll(seconds):
            seen = None
            with suppress(UnavailableError):
                seen = self._tracker.look()
                if seen is None and self._is_picture_due:
                    self._game.park()
            if seen and seen.board == step.after:
                return False
        return seen is None or seen.board not in boards

    def await_win(self) -> None:
        """Give a game that is won a moment to say so."""
        reason = "the game is won, but does not say so"
        self.keep_trying(reason)
        if self._clock.now() > self._trying_since + LONGEST_ANIMATION:
            self._listener.on_wait(reason)
        self._game.park()
        self._mover.wait_until(self._clock.now() + SLOW_INTERVAL)

    def obstructed(self, fault: Exception) -> None:
        """The picture allows no move. The pointer may be the cause, or what hangs on it."""
        self.wait(fault)
        # A game may drop where it next sees the pointer, and an early press is given its time.
        mover, now = self._mover, self._clock.now()
        may_park = self._is_picture_due if mover.is_down else now >= mover.released_at + SLOW_FRAME
        if not (may_park and self._game.park()):
            return
        is_release_shown = now >= mover.released_at + mover.pace.gaps.hold + mover.pace.lag
        if self._waited >= self._remedy_due and is_release_shown and not self._is_dealing:
            self._remedy_due = self._waited + min(self._waited, REMEDY_INTERVAL)
            if self._waited > LONGEST_GLIDE:
                self._mover.clear_button()
            self._game.recover(self._listener.on_wait)
            self._mover.end_move()

    def wait(self, cause: Exception) -> None:
        """Note that nothing can be done just now. Raises `StuckError` once that has lasted."""
        now = self._clock.now()
        if self._waiting_since is None:
            self._waiting_since = now
        self._waited = now - self._waiting_since
        if self._waited < LONGEST_ANIMATION or self._is_dealing:
            return
        reason, limit = str(cause).rstrip("."), self._patience
        if isinstance(cause, OffScreenError):
            limit = min(limit, TRYING)
        if self._waited > limit and now > self._began_at + LONGEST_DEAL:
            raise StuckError(f"Gave up after waiting {self._waited:.0f} seconds: {reason}.")
        self._listener.on_wait(reason)
        self._screen.uncover()

    def expect_deal(self) -> None:
        self.end_wait()
        self._dealt_at = self._clock.now()

    def end_wait(self) -> None:
        self._trying_since += self._waited
        self._waiting_since, self._waited, self._remedy_due = None, 0, FIRST_REMEDY

    def begin_game(self) -> None:
        self._fewest_steps = math.inf
        self.progressed()

    def note_steps_left(self, steps: int) -> None:
        if steps < self._fewest_steps:
            self._fewest_steps = steps
            self.progressed()

    def progressed(self) -> None:
        self.end_wait()
        self._trying_since, self._tries, self._dealt_at = self._clock.now(), 0, -math.inf

    def keep_trying(self, complaint: str) -> None:
        """Raises `StuckError` if there has been no progress for too long, waits apart."""
        self._tries += 1
        seconds = self._clock.now() - self._waited - self._trying_since
        if seconds > TRYING and self._tries > MIN_TRIES:
            raise StuckError(f"No progress for {seconds:.0f} seconds: {complaint}.")

    @property
    def _is_picture_due(self) -> bool:
        """Whether the picture should by now show the last event."""
        return self._clock.now() >= self._mover.move_due + self._mover.pace.lag

    @property
    def _is_dealing(self) -> bool:
        return self._clock.now() < self._dealt_at + LONGEST_DEAL


def same_board(one: Any, other: Any) -> bool:
    """A won board and the banner that covers it are one."""
    return bool(one == other or (one.won and other.won))
