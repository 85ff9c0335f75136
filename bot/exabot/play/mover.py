"""Makes one move at a time, and waits for the screen to say what came of it."""

from collections.abc import Callable

from exabot.errors import UnreadableError
from exabot.play.controls import POLL, Controls
from exabot.play.game import Game, Snapshot, Step
from exabot.play.pace import FRAME, RETRY_GAP
from exabot.play.patience import LONGEST_DEAL, Patience

SETTLING = 0.6
"""How long a board other than the expected one must stay before it is believed."""
NEW_GAME_TIMEOUT = 2.5
"""A second click on a button that did answer would throw away a fresh deal, so wait longer."""
STALE = 0.09
"""A window may have come up since a frame this old, so it is not pressed on."""
SLOW_POLL = 0.1


class Mover:
    def __init__(self, game: Game, controls: Controls, patience: Patience) -> None:
        self._game, self._controls, self._patience = game, controls, patience
        self._pointer, self._tracker = controls.pointer, controls.tracker
        self._pace, self._clock = controls.pace, controls.clock

    def make(self, snapshot: Snapshot, step: Step) -> Snapshot | None:
        """The board that follows, or None if it was not safe to press."""
        if not self._pace.is_proven and self._pace.gap < FRAME:
            # Should the game take so hasty a press at the pointer's last place, that is harmless.
            self.park()
        if not self._approach(snapshot, step, self._pace.gap):
            return None
        self._game.perform(snapshot, step, self._controls)
        self._patience.end_wait()
        released = self._pointer.last_event

        def settling(seen: Snapshot) -> float:
            if self._game.confirms(seen, step):
                return 0
            # A retry is safe even if the picture was only late, so there is no need to be sure.
            return 2 * self._pace.lag + RETRY_GAP if seen.board == step.before else SETTLING

        seen = self.await_board(settling)
        if same_board(seen.board, step.after):
            self._pace.landed(self._tracker.captured_at - released)
        else:
            self._pace.failed()
        return seen

    def deal(self, old: Snapshot) -> Snapshot | None:
        """Click the new-game button. Returns the board that follows, or None as `make` does."""
        if not self._approach(old, None, max(self._pace.gap, RETRY_GAP)):
            return None
        self._pointer.click(max(self._pace.gap, RETRY_GAP, 2 * self._pace.lag))
        self._patience.end_wait()
        self._patience.expect_deal()
        # The last card may look dealt a moment before the game lets anything be moved.
        return self.await_board(
            lambda seen: NEW_GAME_TIMEOUT if same_board(seen.board, old.board) else self._pace.lag
        )

    def await_board(self, settling: Callable[[Snapshot], float] = lambda _: 0) -> Snapshot:
        """The first board that stays on screen for as long as `settling` asks of it."""
        steady, since = None, self._clock.now()
        while True:
            started, seen = self._clock.now(), self._tracker.look()
            if seen is None:
                steady = None
                self._obstructed(self._tracker.fault)
            else:
                if steady is None or not same_board(seen.board, steady.board):
                    steady, since = seen, self._clock.now()
                if self._clock.now() - since >= settling(seen):
                    return seen
            is_idle = self._patience.waited > LONGEST_DEAL
            self._pointer.wait_until(started + (SLOW_POLL if is_idle else POLL))

    def _approach(self, snapshot: Snapshot, step: Step | None, hover: float) -> bool:
        """Go to the press point, and say whether the game is known to be under it."""
        try:
            point = self._game.press_point(snapshot, step)
        except UnreadableError as fault:
            self._obstructed(fault)
            self._pointer.wait_until(self._clock.now() + FRAME)
            return False
        self._pointer.pause(self._pace.hold)
        self._pointer.move(point)
        self._pointer.pause(hover)
        if self._clock.now() - self._tracker.captured_at < STALE:
            return True
        if self._game.is_still_clear(snapshot, step, self._tracker.grab()):
            return True
        self._obstructed(UnreadableError("something has come up under the pointer"))
        return False

    def _obstructed(self, fault: UnreadableError) -> None:
        """Wait, with the pointer out of the way: it may be what spoils the picture."""
        self._patience.wait(fault)
        if self._clock.now() >= self._pointer.last_event + self._pace.hold:
            self.park()

    def park(self) -> None:
        point = self._game.parking_point()
        if self._pointer.sent_to != point:
            self._pointer.pause(self._pace.hold)
            self._pointer.move(point)


def same_board(one: object, other: object) -> bool:
    """A won board and the banner that covers it are one."""
    return one == other or all(getattr(board, "won", False) for board in (one, other))
