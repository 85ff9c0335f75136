"""Playing until the game's own win counter shows a number."""

from exabot.errors import NoCounterError
from exabot.play.devices import Clock, poll
from exabot.play.game import Game
from exabot.play.waiting import SLOW_INTERVAL, Waiter

COUNTER_TIMEOUT_SECONDS = 2.0
MOST_UNCOUNTED_WINS = 3


class WinCounter:
    """Goes by the game's count, which the user's wins raise too, or by ours while it is hidden."""

    def __init__(self, game: Game, waiter: Waiter, clock: Clock, until: int) -> None:
        self._game, self._waiter, self._clock, self._until = game, waiter, clock, until
        self._uncounted_wins = 0

    def wins_lacking_at_start(self) -> int:
        if (count := self._read(at_least=0)) is None:
            raise NoCounterError("The game's win counter cannot be read for certain.")
        return max(0, self._until - count)

    def wins_lacking(self, by_our_count: int) -> int:
        """Asked after each win."""
        expected = self._until - by_our_count
        if (count := self._read(at_least=expected)) is None:
            return by_our_count
        self._uncounted_wins += count < expected
        if self._uncounted_wins >= MOST_UNCOUNTED_WINS:
            raise NoCounterError(f"The game's win counter stays at {count}.")
        return max(0, self._until - count)

    def _read(self, at_least: int) -> int | None:
        """Give the counter a moment: the pointer may hide it, or it may be about to rise."""
        count = None
        for _ in poll(self._clock, COUNTER_TIMEOUT_SECONDS, SLOW_INTERVAL):
            count = self._game.win_count(self._waiter.await_board())
            if count is not None and count >= at_least:
                break
            self._game.park()
        return count
