"""How a run is going, on standard error: live on a terminal, and plain lines anywhere else."""

import sys
from collections import deque
from datetime import timedelta
from statistics import median
from textwrap import shorten
from typing import Self

from exabot.play.devices import Clock
from exabot.play.game import Step
from exabot.play.listener import Listener
from exabot.play.player import Tally
from exabot.terminal.console import count, is_terminal, note, plain
from exabot.terminal.progress import new_bar

_COLUMNS = 80
_BAR_COLUMNS = 22
"""The bar, the gap after it, and the last column, on which an old console would wrap."""
_USUAL_WAIT = 5
"""Seconds that a deal or a stall may take before its reason is worth telling."""
_GAMES_TIMED = 15


class Scoreboard(Listener):
    def __init__(self, games: int, tally: Tally, clock: Clock) -> None:
        self._games, self._tally, self._clock = games, tally, clock
        self._game_started: float | None = None
        self._game_seconds: deque[float] = deque(maxlen=_GAMES_TIMED)
        self._goal_is_known = False
        self._moves_before = 0
        self._activity = "looking for the game"
        self._waiting_since: float | None = None
        self._wait_told = False
        self._bar = new_bar()
        self._live = is_terminal(sys.stderr) and self._bar.console.is_interactive

    def __enter__(self) -> Self:
        if self._live:
            self._draw()
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def on_goal(self, games: int) -> None:
        self._games, self._goal_is_known = games, True
        self._draw()

    def on_step(self, step: Step, steps_left: int) -> None:
        if self._game_started is None:
            self._game_started = self._clock.now()
        self._begin(f"{count(steps_left, 'move')} to go")

    def on_deal(self) -> None:
        self._begin("dealing")

    def on_wait(self, reason: str) -> None:
        now = self._clock.now()
        if self._waiting_since is None:
            self._waiting_since = now
        if now - self._waiting_since > _USUAL_WAIT:
            self._activity = f"waiting: {reason}"
            self._draw()
            if not self._wait_told:
                self._wait_told = True
                self.on_news(f"Waiting: {reason.rstrip('.')}.")

    def on_win(self) -> None:
        now, wins = self._clock.now(), self._tally.wins
        self._game_seconds.append(0 if self._game_started is None else now - self._game_started)
        moves = count(self._tally.moves - self._moves_before, "move")
        self._game_started, self._moves_before = now, self._tally.moves
        self._begin("dealing" if wins < self._games else "done")
        if not self._live:
            pace = f"{median(self._game_seconds):.1f} s a game{self._time_left()}"
            self.on_news(f"Win {wins} of {self._games} in {moves}; {pace}.")

    def on_news(self, text: str) -> None:
        if self._live:
            self._bar.console.print(plain(text))
        else:
            note(text)

    def _begin(self, activity: str) -> None:
        self._activity, self._waiting_since, self._wait_told = activity, None, False
        self._draw()

    def _time_left(self) -> str:
        """By the median game, which a long pause does not move."""
        games_left = self._games - self._tally.wins
        if not self._game_seconds or games_left <= 0:
            return ""
        return f", {timedelta(seconds=round(median(self._game_seconds) * games_left))} left"

    def _draw(self) -> None:
        if not self._live:
            return
        wins = self._tally.wins
        score = f"{wins}/{self._games} wins{'' if self._wait_told else self._time_left()}"
        status = f"{score} | {self._activity}" if self._goal_is_known else self._activity
        room = max(len(score), min(self._bar.console.width, _COLUMNS) - _BAR_COLUMNS)
        status = shorten(plain(status), room, placeholder="...")
        (task,) = self._bar.task_ids
        self._bar.update(task, description=status, completed=wins, total=self._games)
