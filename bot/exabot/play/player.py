"""The playing loop, for any puzzle: look, plan, move, confirm. It believes only the screen."""

import math
from contextlib import closing
from dataclasses import dataclass

import cv2

from exabot.errors import MouseTakenError, StuckError, UnavailableError, UnreadableError
from exabot.play.counter import WinCounter
from exabot.play.devices import Clock, Mouse, Screen, await_rest, poll
from exabot.play.game import Game, Snapshot, Step
from exabot.play.listener import Listener
from exabot.play.mover import Mover, Timing
from exabot.play.pace import FRAME, Pace
from exabot.play.tracker import Tracker, await_game
from exabot.play.waiting import SLOW_INTERVAL, Waiter, same_board

SETTLING_SECONDS = 0.6
"""How long a board other than the expected one must stay before it is believed."""
GONE_SECONDS = 1.0
"""A board that stays unreadable for this long after the plan's last move has made way for a win."""
BUTTON_PAUSE_SECONDS = 0.05
"""The pause round the press on the new-game button. It doubles whenever that is ignored."""
MOST_BUTTON_DOUBLINGS = 3
NEW_GAME_TIMEOUT_SECONDS = 2.5
"""A second click on a button that did answer would throw away a fresh deal, so wait longer."""
MOST_LOSSES_IN_A_ROW = 10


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
        self._mover = Mover(mouse, clock, self._pace, self._tracker)
        self._waiter = Waiter(game, screen, self._tracker, self._mover, listener, options.patience)
        until = options.until
        self._counter = None if until is None else WinCounter(game, self._waiter, clock, until)
        self._games: int | None = None
        self._unconfirmed: Step | None = None
        """The step in hand, until it is seen to land."""
        self._has_moved = False
        """A win on the screen is ours only if we have moved in that game."""
        self._losses_in_a_row = self._ignored_deals = 0

    def play(self) -> None:
        """Win the games, or raise `StuckError`. The tally stays true however the run ends."""
        # Threads only delay work on patches this small, and take a core from the game.
        cv2.setNumThreads(1)
        with closing(self._game):
            await_game(self._tracker, self._clock, self._options.wait)
            self._waiter.begin()
            self._play_through_interruptions()

    def _play_through_interruptions(self) -> None:
        pause = None
        for _ in poll(self._clock, interval=SLOW_INTERVAL):
            try:
                if pause is not None:
                    await_rest(self._mouse, self._clock, pause, self._listener.on_pause)
                    self._waiter.progressed()
                else:
                    self._waiter.await_hand(self._mouse)
                pause = None
                self._take_turns()
                return
            except MouseTakenError:
                # Until the first press it is the hand that started the run.
                if self._mover.pressed_at > -math.inf and (pause := self._options.resume) is None:
                    raise
            except UnavailableError as error:
                self._waiter.wait(error)
            finally:
                self._mover.let_go()

    def _take_turns(self) -> None:
        seen: Snapshot | None = self._take_mouse()
        if self._games is None:
            counter = self._counter
            self._set_goal(counter.wins_lacking_at_start() if counter else self._options.games)
        while self._tally.wins < (self._games or 0):
            try:
                seen = self._take_turn(seen or self._waiter.await_board())
            except UnreadableError as cover:
                seen = None
                self._waiter.obstructed(cover)
                self._mover.wait_until(self._clock.now() + FRAME)

    def _take_mouse(self) -> Snapshot:
        """The first board once the user has left off, with nothing on the pointer."""
        self._mover.place = None
        self._game.begin(self._mover)
        self._game.park()
        seen = self._waiter.await_board(lambda _: 0)
        self._mover.clear_button()
        return seen

    def _take_turn(self, seen: Snapshot) -> Snapshot | None:
        """Plan, move and confirm. Returns the board that has been confirmed since, if one has."""
        if seen.board.won and self._game.is_settled(seen):
            if not self._has_moved:
                return self._deal(seen)
            self._count_win()
        elif (plan := self._plan(seen)) is None:
            return self._give_up(seen)
        elif not plan:
            self._waiter.await_win()
        elif timing := self._move(seen, plan):
            return self._confirm(plan[0], timing)
        return None

    def _plan(self, seen: Snapshot) -> list[Step] | None:
        step = self._unconfirmed
        if step and step.before != seen.board:
            # The step showed late, or the run was interrupted before it did.
            self._tally.moves += step.after == seen.board
            self._unconfirmed = None
        plan = self._game.plan(seen, lambda _: self._mouse.check())
        if plan is not None:
            self._waiter.note_steps_left(len(plan))
        return plan

    def _move(self, seen: Snapshot, plan: list[Step]) -> Timing | None:
        self._waiter.keep_trying("the game does not follow the mouse")
        if plan[0] != self._unconfirmed:
            self._unconfirmed = plan[0]
            self._listener.on_step(plan[0], len(plan))
        timing = self._game.move(seen, plan)
        if timing:
            self._has_moved = True
            self._waiter.end_wait()
        return timing

    def _confirm(self, step: Step, timing: Timing) -> Snapshot | None:
        def settling(seen: Snapshot) -> float | None:
            if same_board(seen.board, step.after) and self._game.is_settled(seen):
                return None
            return 0 if seen.board == step.before else SETTLING_SECONDS

        # A game with no new-game button may put anything in the place of its solved board.
        may_go = step.after.won and not self._game.can_deal
        if may_go and self._waiter.board_goes(step, GONE_SECONDS):
            self._tally.moves += 1
            self._listener.on_news("The board went with the last move: it was not seen solved.")
            self._count_win()
            return None
        seen = self._waiter.await_board(settling)
        self._learn(step, timing, seen)
        return seen

    def _learn(self, step: Step, timing: Timing, seen: Snapshot) -> None:
        landed = same_board(seen.board, step.after)
        pace_matters = self._game.review(step, seen, landed)
        if landed:
            proven = timing.gaps._replace(hold=math.inf) if timing.was_watched else timing.gaps
            self._pace.landed(proven, lag=self._tracker.captured_at - timing.ended_at)
        else:
            self._pace.failed(timing.gaps if pace_matters else None)
            self._tally.retries += 1
        if landed or seen.board != step.before:
            self._tally.moves += 1
            self._unconfirmed = None
        pace = {"lag": self._pace.lag, "pace": self._pace.gaps._asdict()}
        self._listener.on_learned({**pace, **self._game.learned()})

    def _count_win(self) -> None:
        self._tally.wins += 1
        self._has_moved, self._losses_in_a_row = False, 0
        self._waiter.progressed()
        self._listener.on_win()
        if self._counter:
            wins = self._tally.wins
            self._set_goal(wins + self._counter.wins_lacking((self._games or 0) - wins))

    def _give_up(self, lost: Snapshot) -> Snapshot:
        """Deal again, once it is beyond doubt that the lost board is really there."""
        steady = self._waiter.await_board(lambda _: SETTLING_SECONDS)
        if steady.board != lost.board:
            return steady
        if self._losses_in_a_row >= MOST_LOSSES_IN_A_ROW:
            raise StuckError(f"{MOST_LOSSES_IN_A_ROW} deals in a row could not be won.")
        fresh = self._deal(steady)
        if fresh.board != steady.board:
            self._tally.redeals += 1
            self._losses_in_a_row += 1
            self._listener.on_news("That deal could not be won: dealt again.")
        return fresh

    def _deal(self, old: Snapshot) -> Snapshot:
        def settling(seen: Snapshot) -> float:
            # The last card may look dealt a moment before the game lets anything be moved.
            return NEW_GAME_TIMEOUT_SECONDS if same_board(seen.board, old.board) else self._pace.lag

        self._waiter.keep_trying("the game does not deal")
        doublings = min(self._ignored_deals, MOST_BUTTON_DOUBLINGS)
        self._game.deal(old, BUTTON_PAUSE_SECONDS * 2**doublings)
        self._mover.end_move()
        self._waiter.expect_deal()
        self._listener.on_deal()
        fresh = self._waiter.await_board(settling)
        if same_board(fresh.board, old.board):
            self._tally.retries += 1
            self._ignored_deals += 1
        else:
            self._has_moved = False
            self._waiter.begin_game()
        return fresh

    def _set_goal(self, games: int) -> None:
        if games != self._games:
            self._games = games
            self._listener.on_goal(games)
