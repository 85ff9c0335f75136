"""The playing loop, for any puzzle: look, plan, act, and believe only the screen."""

import math
from collections import deque
from dataclasses import dataclass

import cv2

from exabot.errors import MouseTakenError, NoCounterError, StuckError, UnavailableError
from exabot.play.controls import Controls
from exabot.play.devices import Clock, Mouse, Screen
from exabot.play.game import Game, Snapshot, Step
from exabot.play.listener import Listener
from exabot.play.mover import SETTLING, SLOW_POLL, Mover, same_board
from exabot.play.pace import Pace
from exabot.play.patience import Patience
from exabot.play.pointer import AT_REST, Pointer
from exabot.play.tracker import Tracker, await_game


@dataclass(frozen=True)
class Options:
    games: int = 1
    until: int | None = None
    """Play until the game's own counter shows this, whatever `games` says."""
    wait: float = 30
    """Seconds to look for the game at the start."""
    pace: float = 0
    """The least seconds between mouse events."""
    patience: float = 600
    """Seconds to wait for a game that is covered or gone."""
    resume: float | None = None
    """If given, taking the mouse pauses the run until the mouse has rested this long."""


@dataclass
class Tally:
    wins: int = 0
    redeals: int = 0
    """Deals given up because they were proved lost."""
    moves: int = 0
    retries: int = 0
    """Moves and clicks that did not do what was planned."""

    def to_json(self, seconds: float) -> dict[str, float]:
        return vars(self) | {"seconds": round(seconds, 1)}


MOST_LOSSES_IN_A_ROW = 10
MOST_UNCOUNTED_WINS = 3
COUNTER_TIMEOUT = 2.0


class Player:
    """Each turn does one thing, on a board that the screen has only just confirmed."""

    def __init__(
        self, game: Game, controls: Controls, options: Options, tally: Tally, listener: Listener
    ) -> None:
        self._game, self._controls, self._options = game, controls, options
        self._tally, self._listener = tally, listener
        self._patience = Patience(options.patience, options.pace, controls.clock, listener)
        self._mover = Mover(game, controls, self._patience)
        self._games: int | None = None
        self._pause: float | None = None
        self._plan: deque[Step] = deque()
        self._fewest_steps = math.inf
        self._has_moved = False
        self._losses_in_a_row = self._uncounted_wins = 0

    def play(self) -> None:
        """Win the games, through any interruption that may pass. Raises `StuckError` if not."""
        self._patience.expect_deal()
        while True:
            try:
                self._take_mouse()
                return self._take_turns()
            except MouseTakenError:
                if self._options.resume is None:
                    raise
                self._pause = self._options.resume
            except UnavailableError as error:
                self._patience.wait(error)
                self._controls.clock.sleep(SLOW_POLL)

    def _take_mouse(self) -> None:
        if self._pause is None:
            self._controls.pointer.take(AT_REST)
            return
        self._listener.on_wait(f"paused until the mouse has rested for {self._pause:g} s")
        self._controls.pointer.take(self._pause)
        self._pause = None
        self._patience.progressed()

    def _take_turns(self) -> None:
        snapshot = self._mover.await_board()
        if self._games is None:
            self._set_goal(self._first_goal())
        while self._tally.wins < (self._games or 0):
            snapshot = self._take_turn(snapshot) or self._mover.await_board()

    def _take_turn(self, snapshot: Snapshot) -> Snapshot | None:
        """Returns the board that has been confirmed since, if one has."""
        if self._game.shows_win(snapshot) and self._has_moved:
            self._count_win()
            return None
        if self._game.shows_win(snapshot):
            return self._deal(snapshot)
        if snapshot.board.won:
            self._patience.keep_trying("the game is won, but does not say so")
        else:
            self._patience.keep_trying("the game does not follow the mouse")
        if self._plan and self._plan[0].before == snapshot.board:
            return self._make_step(snapshot, self._plan[0])
        plan = self._game.plan(snapshot, lambda _: self._controls.pointer.check())
        if plan is None:
            return self._give_up(snapshot)
        self._plan = deque(plan)
        self._note_progress()
        if not plan:
            self._controls.pointer.wait_until(self._controls.clock.now() + SLOW_POLL)
        return None

    def _make_step(self, snapshot: Snapshot, step: Step) -> Snapshot | None:
        self._listener.on_step(step, len(self._plan))
        self._has_moved = True
        seen = self._mover.make(snapshot, step)
        if seen is None:
            return None
        landed = same_board(seen.board, step.after)
        self._tally.moves += landed or seen.board != step.before
        self._tally.retries += not landed
        if landed:
            self._plan.popleft()
            self._note_progress()
        elif not self._game.allows(step):
            self._plan.clear()
        pace = self._controls.pace
        self._listener.on_learned({"lag": pace.lag, "pace": pace.best_gap, **self._game.learned()})
        return seen

    def _count_win(self) -> None:
        self._tally.wins += 1
        self._has_moved, self._losses_in_a_row = False, 0
        self._patience.progressed()
        self._listener.on_win()
        if self._options.until is not None:
            self._follow_counter(self._options.until)

    def _give_up(self, snapshot: Snapshot) -> Snapshot | None:
        """Deal again, once it is beyond doubt that the lost board is really there."""
        steady = self._mover.await_board(lambda _: SETTLING)
        if steady.board != snapshot.board:
            return steady
        if self._losses_in_a_row >= MOST_LOSSES_IN_A_ROW:
            raise StuckError(f"{MOST_LOSSES_IN_A_ROW} deals in a row could not be won.")
        fresh = self._deal(steady)
        if fresh is not None and fresh.board != steady.board:
            self._tally.redeals += 1
            self._losses_in_a_row += 1
            self._listener.on_news("That deal could not be won: dealt again.")
        return fresh

    def _deal(self, old: Snapshot) -> Snapshot | None:
        self._patience.keep_trying("the game does not deal")
        self._listener.on_deal()
        fresh = self._mover.deal(old)
        if fresh is not None and same_board(fresh.board, old.board):
            self._tally.retries += 1
        elif fresh is not None:
            self._plan.clear()
            self._has_moved, self._fewest_steps = False, math.inf
            self._patience.progressed()
        return fresh

    def _note_progress(self) -> None:
        if len(self._plan) < self._fewest_steps:
            self._fewest_steps = len(self._plan)
            self._patience.progressed()

    def _first_goal(self) -> int:
        if self._options.until is None:
            return self._options.games
        if (count := self._read_counter(at_least=0)) is None:
            raise NoCounterError("The game's win counter cannot be read for certain.")
        return max(0, self._options.until - count)

    def _follow_counter(self, until: int) -> None:
        """Go by the game's count, which the user's wins raise too, or by ours if it is hidden."""
        expected = until - ((self._games or 0) - self._tally.wins)
        count = self._read_counter(at_least=expected)
        if count is None or count == expected:
            return
        self._uncounted_wins += count < expected
        if self._uncounted_wins >= MOST_UNCOUNTED_WINS:
            raise NoCounterError(f"The game's win counter stays at {count}.")
        self._set_goal(self._tally.wins + max(0, until - count))

    def _read_counter(self, at_least: int) -> int | None:
        """Give the counter a moment: the pointer may hide it, or it may be about to rise."""
        clock, count = self._controls.clock, None
        deadline = clock.now() + COUNTER_TIMEOUT
        while clock.now() < deadline:
            count = self._game.win_count(self._mover.await_board())
            if count is not None and count >= at_least:
                break
            self._mover.park()
            self._controls.pointer.wait_until(clock.now() + SLOW_POLL)
        return count

    def _set_goal(self, games: int) -> None:
        self._games = games
        self._listener.on_goal(games)


def play(
    game: Game,
    options: Options,
    screen: Screen,
    mouse: Mouse,
    clock: Clock,
    tally: Tally,
    listener: Listener,
) -> None:
    """Win the games, counting in `tally`, which stays true however the run ends."""
    # Threads only delay work on patches this small, and take a core from the game.
    cv2.setNumThreads(1)
    tracker = Tracker(game, screen, clock, listener)
    await_game(tracker, clock, options.wait)
    controls = Controls(Pointer(mouse, clock), tracker, Pace(options.pace), clock)
    Player(game, controls, options, tally, listener).play()
