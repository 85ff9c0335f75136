"""The playing loop, for any puzzle: look, plan, act, and believe only the screen."""

import math
from contextlib import closing
from dataclasses import dataclass

import cv2

from exabot.errors import (
    MouseTakenError,
    NoCounterError,
    StuckError,
    UnavailableError,
    UnreadableError,
)
from exabot.play.devices import Clock, Mouse, Screen, await_rest, poll
from exabot.play.game import Game, Snapshot, Step
from exabot.play.listener import Listener
from exabot.play.mover import Mover
from exabot.play.pace import FRAME, SURE, Pace
from exabot.play.tracker import Tracker, await_game
from exabot.play.waiting import SLOW_FRAME, SLOW_INTERVAL, Waiter, same_board

SETTLING = 0.6
"""How long a board other than the expected one must stay before it is believed."""
STALE = 0.09
"""Something may have come up since a frame this old, so it is not pressed on."""
BUTTON_GAP, LONGEST_BUTTON_GAP = 0.05, 0.4
"""The pause round the press on the new-game button. It doubles whenever that is ignored."""
NEW_GAME_TIMEOUT = 2.5
"""A second click on a button that did answer would throw away a fresh deal, so wait longer."""
COUNTER_TIMEOUT = 2.0
MOST_LOSSES_IN_A_ROW = 10
MOST_UNCOUNTED_WINS = 3
WORTH_TRYING = 0.1
FIRST_EARLY_MOVE = 5
"""An early press would hide a piece that stays on the pointer, so the first moves have none."""


@dataclass(frozen=True)
class Options:
    games: int = 1
    until: int | None = None
    """Play until the game's own counter shows this, whatever `games` says."""
    wait: float = 30
    """Seconds to look for the game at the start."""
    pace: float = 0
    """The fewest seconds between mouse events."""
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


class Player:
    """Each turn does one thing, on a board that the screen has only just confirmed."""

    def __init__(
        self,
        game: Game,
        options: Options,
        screen: Screen,
        mouse: Mouse,
        clock: Clock,
        tally: Tally,
        listener: Listener,
    ) -> None:
        self._game, self._options, self._mouse, self._clock = game, options, mouse, clock
        self._tally, self._listener = tally, listener
        self._pace = Pace(options.pace)
        self._tracker = Tracker(game, screen, clock, listener)
        self._mover = Mover(mouse, clock, self._pace, self._tracker.grab)
        self._waiter = Waiter(game, screen, self._tracker, self._mover, listener, options.patience)
        self._games: int | None = None
        self._pause: float | None = None
        self._plan: list[Step] = []
        self._announced: Step | None = None
        self._fewest_steps = math.inf
        self._has_moved, self._button_gap = False, BUTTON_GAP
        self._losses_in_a_row = self._uncounted_wins = 0
        self._next_early_move, self._early_backoff = FIRST_EARLY_MOVE, 1

    def play(self) -> None:
        """Win the games, or raise `StuckError`. The tally stays true however the run ends."""
        # Threads only delay work on patches this small, and take a core from the game.
        cv2.setNumThreads(1)
        with closing(self._game):
            await_game(self._tracker, self._clock, self._options.wait)
            self._waiter.begin()
            self._play_through_interruptions()

    def _play_through_interruptions(self) -> None:
        for _ in poll(self._clock, interval=SLOW_INTERVAL):
            try:
                self._take_turns(self._take_mouse())
                return
            except MouseTakenError:
                # Until the first press it is the hand that started the run.
                if self._mover.pressed_at > -math.inf:
                    if self._options.resume is None:
                        raise
                    self._pause = self._options.resume
            except UnavailableError as error:
                self._waiter.wait(error)
            finally:
                self._mover.let_go()

    def _take_mouse(self) -> Snapshot:
        """The first board once the user has left off, with nothing on the pointer."""
        if self._pause is None:
            self._waiter.await_hand(self._mouse)
        else:
            await_rest(self._mouse, self._clock, self._pause, self._listener.on_pause)
            self._pause = self._announced = None
            self._waiter.progressed()
        self._mover.place = None
        self._mover.end_move()
        self._waiter.park()
        snapshot = self._waiter.await_board(lambda _: 0)
        self._mover.clear_button()
        return snapshot

    def _take_turns(self, snapshot: Snapshot | None) -> None:
        if self._games is None:
            self._set_goal(self._first_goal())
        while self._tally.wins < (self._games or 0):
            snapshot = self._take_turn(snapshot or self._waiter.await_board())

    def _take_turn(self, snapshot: Snapshot) -> Snapshot | None:
        """Returns the board that has been confirmed since, if one has."""
        if self._game.shows_win(snapshot) and self._has_moved:
            self._count_win()
            return None
        if self._game.shows_win(snapshot):
            return self._deal(snapshot)
        if self._plan and self._plan[0].before == snapshot.board:
            if not self._mover.is_down:
                self._plan = self._game.revise(snapshot, self._plan)
            if self._plan:
                self._waiter.keep_trying("the game does not follow the mouse")
                return self._make_step(snapshot, self._plan[0])
        elif self._plan and self._plan[0].after == snapshot.board:
            # The run was interrupted before it saw this step land.
            self._tally.moves += 1
        plan = self._game.plan(snapshot, lambda _: self._mouse.check())
        if plan is None:
            return self._give_up(snapshot)
        self._plan = plan
        self._note_progress()
        if not plan:
            self._waiter.await_win()
        return None

    def _make_step(self, snapshot: Snapshot, step: Step) -> Snapshot | None:
        """The board that follows, or None if it was not safe to press."""
        if step is not self._announced:
            self._announced = step
            self._listener.on_step(step, len(self._plan))
        if not self._approach(snapshot, step):
            return None
        self._has_moved, self._mover.has_watched = True, False
        self._game.perform(snapshot, step, self._mover)
        self._waiter.end_wait()
        self._announced = None
        has_watched, ended_at = self._mover.has_watched, self._mover.ended_at
        gaps = self._mover.end_move()
        seen = self._begin_following(snapshot, step) or self._await_outcome(step)
        landed = same_board(seen.board, step.after)
        pace_matters = self._game.review(step, seen, landed)
        if landed:
            proven = gaps._replace(hold=math.inf) if has_watched else gaps
            self._pace.landed(proven, self._tracker.captured_at - ended_at)
            self._tally.moves += 1
            del self._plan[0]
            self._note_progress()
        else:
            self._pace.failed(gaps if pace_matters else None)
            self._tally.moves += seen.board != step.before
            self._tally.retries += 1
        pace = {"lag": self._pace.lag, "pace": self._pace.gaps._asdict()}
        self._listener.on_learned({**pace, **self._game.learned()})
        return seen

    def _approach(self, snapshot: Snapshot, step: Step | None, hover: float = 0) -> bool:
        """Go to the press point, and say whether the game is known to be under it."""
        try:
            point = self._game.press_point(snapshot, step)
            if self._mover.is_down:
                return True
            if self._fears_stale_press(step):
                self._waiter.park()
                self._mover.wait_until(self._mover.moved_at + SLOW_FRAME)
            self._mover.move(point)
            self._mover.wait_until(max(self._mover.press_due, self._mover.moved_at + hover))
            is_stale = self._clock.now() - self._tracker.captured_at > STALE
            if is_stale and not self._game.is_still_clear(snapshot, step, self._tracker.grab()):
                raise UnreadableError("something has come up under the pointer")
        except UnreadableError as fault:
            self._waiter.park_and_let_go()
            self._waiter.obstructed(fault)
            self._mover.wait_until(self._clock.now() + FRAME)
            return False
        return True

    def _fears_stale_press(self, step: Step | None) -> bool:
        """A game that needs a hover may take the press where it last saw the pointer."""
        if self._pace.chance_enough("hover") < SURE:
            return True
        # However long the hover, the game may skip a frame.
        needs_hover = self._pace.gaps.hover > 0
        return needs_hover and step is not None and self._game.could_take_last_piece(step)

    def _begin_following(self, snapshot: Snapshot, step: Step) -> Snapshot | None:
        """Press for the following step while the picture catches up with this one.

        Returns the board if it confirms this step, and then the button stays down.
        """
        mover, pace = self._mover, self._pace
        due = max(pace.gaps.hold + pace.gaps.hover, pace.gaps.rest)
        is_allowed = self._tally.moves >= self._next_early_move
        if not is_allowed or len(self._plan) < 2 or due > min(pace.lag, STALE):
            return None
        point = self._game.early_press_point(snapshot, step, self._plan[1])
        is_rash = (
            self._fears_stale_press(self._plan[1]) or pace.chance_enough("rest") < WORTH_TRYING
        )
        if point is None or is_rash:
            return None
        mover.move(point)
        mover.press()
        deadline = self._clock.now() + 1.25 * pace.lag + pace.gaps.hold
        # Captures before the picture can have changed would only slow the game down.
        mover.wait_until(mover.ended_at + 0.7 * pace.lag)
        for _ in mover.frames(deadline - self._clock.now()):
            if (seen := self._tracker.snapshot) and self._game.confirms(seen, step):
                self._early_backoff = max(1, self._early_backoff // 2)
                return seen
        # The step may have failed, or the game may draw held pieces so that it cannot be read.
        self._waiter.park_and_let_go()
        seen = self._await_outcome(step)
        if same_board(seen.board, step.after):
            self._early_backoff *= 4
            self._next_early_move = self._tally.moves + self._early_backoff
        return seen

    def _await_outcome(self, step: Step) -> Snapshot:
        def settling(seen: Snapshot) -> float | None:
            if self._game.confirms(seen, step):
                return None
            return 0 if seen.board == step.before and self._game.may_retry(step) else SETTLING

        return self._waiter.await_board(settling)

    def _count_win(self) -> None:
        self._tally.wins += 1
        self._has_moved, self._losses_in_a_row = False, 0
        self._waiter.progressed()
        self._listener.on_win()
        if self._options.until is not None:
            self._follow_counter(self._options.until)

    def _give_up(self, snapshot: Snapshot) -> Snapshot | None:
        """Deal again, once it is beyond doubt that the lost board is really there."""
        steady = self._waiter.await_board(lambda _: SETTLING)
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
        """Click the new-game button. The board that follows, or None as for a step."""
        self._waiter.keep_trying("the game does not deal")
        if not self._approach(old, None, hover=self._button_gap):
            return None
        self._mover.click(held=max(self._button_gap, 2 * self._pace.lag))
        self._mover.end_move()
        self._waiter.expect_deal()
        self._listener.on_deal()
        # The last card may look dealt a moment before the game lets anything be moved.
        fresh = self._waiter.await_board(
            lambda seen: NEW_GAME_TIMEOUT if same_board(seen.board, old.board) else self._pace.lag
        )
        if same_board(fresh.board, old.board):
            self._tally.retries += 1
            self._button_gap = min(2 * self._button_gap, LONGEST_BUTTON_GAP)
        else:
            self._plan, self._has_moved, self._fewest_steps = [], False, math.inf
            self._waiter.progressed()
        return fresh

    def _note_progress(self) -> None:
        if len(self._plan) < self._fewest_steps:
            self._fewest_steps = len(self._plan)
            self._waiter.progressed()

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
        count = None
        for _ in poll(self._clock, COUNTER_TIMEOUT, SLOW_INTERVAL):
            count = self._game.win_count(self._waiter.await_board())
            if count is not None and count >= at_least:
                break
            self._waiter.park()
        return count

    def _set_goal(self, games: int) -> None:
        self._games = games
        self._listener.on_goal(games)
