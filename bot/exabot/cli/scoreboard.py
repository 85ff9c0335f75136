"""How a run is going, on standard error: live on a terminal, and plain lines anywhere else."""

import sys
from datetime import timedelta
from typing import Self

from exabot.console import count, is_terminal, note, plain
from exabot.devices import Clock
from exabot.play.game import Step
from exabot.play.listener import Listener
from exabot.play.tally import Tally
from exabot.progress import new_bar
from exabot.puzzles import puzzle_of

_SECONDS_BEFORE_WAIT_LINE = 5


class Scoreboard(Listener):
    def __init__(self, games: int, tally: Tally, clock: Clock) -> None:
        self._games, self._tally, self._clock = games, tally, clock
        self._started: float | None = None
        self._waiting_since: float | None = None
        self._wait_told = False
        self._moves_before = 0
        self._score = f"0/{games} wins"
        self._bar = new_bar()
        self._live = is_terminal(sys.stderr) and self._bar.console.is_interactive
        (self._task,) = self._bar.task_ids
        self._bar.update(self._task, description=self._score, total=games)

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def on_step(self, step: Step, steps_left: int) -> None:
        if self._started is None:
            self._started = self._clock.now()
        self._show(
            f"{steps_left} to go: {puzzle_of(step.before).describe_move(step.before, step.move)}"
        )

    def on_wait(self, reason: str) -> None:
        now, since = self._clock.now(), self._waiting_since
        self._bar.update(self._task, description=f"{self._score} | waiting: {plain(reason)}")
        if since is None:
            self._waiting_since, self._wait_told = now, False
        elif now - since > _SECONDS_BEFORE_WAIT_LINE and not (self._live or self._wait_told):
            self._wait_told = True
            self.on_news(f"Waiting: {reason}.")

    def on_win(self) -> None:
        wins, moves = self._tally.wins, self._tally.moves - self._moves_before
        self._moves_before = self._tally.moves
        each = (self._clock.now() - (self._started or 0)) / wins
        left = timedelta(seconds=round(each * (self._games - wins)))
        pace = f"{each:.1f} s a game" + (f", {left} left" if wins < self._games else "")
        self._score = f"{wins}/{self._games} wins, {pace}"
        self._show("dealing")
        if not self._live:
            self.on_news(f"Win {wins} of {self._games} in {count(moves, 'move')}; {pace}.")

    def on_news(self, text: str) -> None:
        if self._live:
            self._bar.console.print(plain(text))
        else:
            note(text)

    def _show(self, activity: str) -> None:
        self._waiting_since = None
        description = f"{self._score} | {activity}"
        self._bar.update(self._task, description=description, completed=self._tally.wins)
