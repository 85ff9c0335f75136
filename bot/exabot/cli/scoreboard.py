"""How a run is going: on the strip over the game, live on a terminal, and in lines in a log."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from statistics import median
from textwrap import shorten
from typing import Self

from exabot import desktop
from exabot.desktop.mouse import RealMouse
from exabot.desktop.screen import RealScreen
from exabot.desktop.strip import LONGEST_LINE
from exabot.errors import StoppedError, StuckError, TerminatedError
from exabot.play.devices import Clock
from exabot.play.game import Step
from exabot.play.listener import Listener
from exabot.play.player import Options, Tally
from exabot.terminal.console import count, is_terminal, note, plain
from exabot.terminal.progress import new_bar

_COLUMNS = 80
_BAR_COLUMNS = 22
"""The bar, the gap after it, and the last column, on which an old console would wrap."""
_USUAL_WAIT = 5
"""Seconds that a deal or a stall may take before its reason is worth a line of its own."""
_OUTCOME_SECONDS = 5
_GAMES_TIMED = 15
_SECONDS_A_GAME = 7, 15
"""From a game that takes moves as fast as they come, to one that takes three a second."""


@contextmanager
def scoreboard(
    options: Options, tally: Tally, clock: Clock, screen: RealScreen, mouse: RealMouse, strip: bool
) -> Iterator["Scoreboard"]:
    """The scoreboard of a run on the real desktop. It names the ways to stop that work there."""
    where = " in the game" if mouse.only_in_the_game else ""
    keys = f"Escape{where}, or Ctrl-C here" if mouse.hears_keys else "Ctrl-C here"
    hands = f"{'Typing or moving' if mouse.hears_keys else 'Moving'} the mouse{where}"
    note(f"To stop, press {keys}. {hands} {'pauses it' if options.resume else 'stops it too'}.")
    way_out = f"Esc{where} stops" if mouse.hears_keys else "Ctrl-C in the terminal stops"
    room = LONGEST_LINE - len(way_out)

    with desktop.open_strip(screen, strip) as show:

        def on_status(status: str) -> None:
            show(f"{shorten(status, room, placeholder='...')} | {way_out}")

        def leave_in_view(outcome: str) -> None:
            """On Wayland, for one, the terminal cannot be brought back to the front."""
            if screen.game.board and is_terminal(sys.stderr) and not screen.game.can_hand_back():
                show(f"{outcome}: {count(tally.wins, 'win')} | The terminal says more")
                clock.sleep(_OUTCOME_SECONDS)

        try:
            with Scoreboard(options, tally, clock, on_status) as board:
                yield board
        except (StoppedError, StuckError) as error:
            if not isinstance(error, TerminatedError):
                leave_in_view("Stopped")
            raise
        leave_in_view("Done")


class Scoreboard(Listener):
    def __init__(
        self,
        options: Options,
        tally: Tally,
        clock: Clock,
        on_status: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._games, self._until = options.games, options.until
        self._tally, self._clock, self._on_status = tally, clock, on_status
        self._game_started: float | None = None
        self._game_seconds: deque[float] = deque(maxlen=_GAMES_TIMED)
        self._goal_is_known = False
        self._moves_before = 0
        self._step: Step | None = None
        self._activity = "looking for the game"
        self._waiting_since: float | None = None
        self._wait_told = False
        self._bar = new_bar()
        self._live = is_terminal(sys.stderr) and self._bar.console.is_interactive

    def __enter__(self) -> Self:
        self._draw()
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def ask(self, deed: str) -> None:
        """Show what the player must do before play can begin."""
        self._begin(deed)
        self.on_news(f"Please {deed}.")

    def on_goal(self, games: int) -> None:
        if self._until and games and not self._goal_is_known:
            shown = count(self._until - games, "win")
            self.on_news(f"The game shows {shown}: {games:,} to go, in {_duration(games)}.")
        self._games, self._goal_is_known = games, True
        self._begin("starting" if self._step is None else self._activity)

    def on_step(self, step: Step, steps_left: int) -> None:
        if self._game_started is None:
            self._game_started = self._clock.now()
        if self._waiting_since is None or step != self._step:  # Or it is only another try.
            self._begin(f"{count(steps_left, 'move')} to go")
        self._step = step

    def on_deal(self) -> None:
        self._begin("dealing")

    def on_wait(self, reason: str) -> None:
        now = self._clock.now()
        if self._waiting_since is None:
            self._waiting_since = now
        if now - self._waiting_since > _USUAL_WAIT and not self._wait_told:
            self._wait_told = True
            self.on_news(f"Waiting: {reason.rstrip('.')}.")
        self._activity = f"waiting: {reason}"
        self._draw()

    def on_pause(self, seconds_left: float) -> None:
        if not self._activity.startswith("paused") and not self._live:
            note(f"Paused while you use the PC. Going on after {seconds_left:.0f} s of rest.")
        self._begin(f"paused, going on in {math.ceil(seconds_left)} s")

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
        wins = self._tally.wins
        # With a counter to go by, the score is the one that the game shows.
        goal = self._until or self._games
        score = f"{goal - self._games + wins}/{goal} wins"
        score += "" if self._wait_told else self._time_left()
        status = f"{score} | {self._activity}" if self._goal_is_known else self._activity
        self._on_status(status)
        if not self._live:
            return
        room = max(len(score), min(self._bar.console.width, _COLUMNS) - _BAR_COLUMNS)
        status = shorten(plain(status), room, placeholder="...")
        (task,) = self._bar.task_ids
        self._bar.update(task, description=status, completed=wins, total=self._games)


def _duration(games: int) -> str:
    least, most = (math.ceil(games * seconds / 60) for seconds in _SECONDS_A_GAME)
    return f"about {count(most, 'minute')}" if least == most else f"{least} to {most} minutes"
