"""A desktop in memory that stalls, lags, locks and opens windows, and a run of the player on it."""

import random
from collections import deque
from dataclasses import replace
from itertools import pairwise
from statistics import mean

from exabot.errors import MouseTakenError, UnavailableError
from exabot.geometry import Box, Transform
from exabot.play.listener import Listener
from exabot.play.player import Options, Player, Tally
from exabot.puzzles import live_game
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from tests.support.effects import effects_of, tint
from tests.support.faulty_table import FaultyTable
from tests.support.habits import Habits

REACTION = 0.3
"""A press this soon after a window came up was already on its way."""
LONGEST_RUN = 900


class FaultyDesktop(SimulatedDesktop):
    """Runs each of `events`, a condition and an action, once its condition first holds."""

    def __init__(self, table, size=(1366, 768), seed=1):
        habits = self.habits = table.habits
        super().__init__(table, size, habits.fps, habits.lag)
        self.events, self.presses, self.grabs = [], 0, 0
        self._cover, self._covered_at, self._is_window = None, 0, False
        self.uncovered = 0
        self._stalled_until = self._locked_until = self._shielded_until = 0
        self._has_typed = False
        self._chance = random.Random(seed)
        self._effects = deque([()], maxlen=habits.lag + 1)
        self._composed = None, None, None
        if habits.pop_up:
            moves, box, seconds = habits.pop_up
            grey = self._chance.choice((40, 130, 240, 255))
            self.after_move(moves, lambda: self.cover_for(seconds, Box(*box), grey))
        if habits.overlay:
            moves, box, seconds = habits.overlay
            self.after_move(moves, lambda: self.cover_for(seconds, Box(*box), 60, is_window=False))
        if habits.starts_holding:
            table.hold(self._chance.randrange(9))
            self.pointer = self._view.point(table.pointer)
            self.down = table._down = habits.starts_holding == "button"
        if habits.lock_screen:
            self.after_move(habits.lock_screen[0], lambda: self.lock_for(habits.lock_screen[1]))

    def when(self, condition, action):
        self.events.append((condition, action))

    def after_move(self, moves, action):
        self.when(lambda: self.table.log["move"] >= moves, action)

    def cover_for(self, seconds, box, grey=240, is_window=True):
        self._is_window = is_window
        self._cover, self._covered_at = (tint, box, grey, 1), self.now()
        until = self.now() + seconds
        self.when(lambda: self.now() > until, lambda: setattr(self, "_cover", None))

    def lock_for(self, seconds):
        self._locked_until = self.now() + seconds

    def shield_for(self, seconds):
        """A window that shows nothing lies over the whole game."""
        self._shielded_until = self.now() + seconds

    def type(self):
        self._has_typed = True

    def check(self):
        if self._has_typed:
            self._has_typed = False
            raise MouseTakenError("Stopped: you typed.")
        super().check()

    def stall(self, seconds):
        self._stalled_until = self.now() + seconds

    def step(self):
        assert self.now() < LONGEST_RUN, "the run does not end"
        if self.now() >= self._stalled_until:
            super().step()
            self._effects.append(effects_of(self.table, self.frames))
            if self._chance.random() < self.habits.stalls / self.fps:
                self.stall(self.habits.stall_seconds)
        for event in [event for event in self.events if event[0]()]:
            self.events.remove(event)
            event[1]()

    def compose(self):
        bare, effects = super().compose(), self._effects[0] + (self._cover,) * bool(self._cover)
        if not effects:
            return bare
        if self._composed[0] is not bare or self._composed[1] != effects:
            picture = bare.copy()
            for effect, *arguments in effects:
                effect(picture, self._view, *arguments)
            self._composed = bare, effects, picture
        return self._composed[2]

    def grab(self, region):
        """The worst case: the picture is taken first, and the time is spent afterwards."""
        self._require_unlocked()
        self.grabs += 1
        frame = super().grab(region)
        self.sleep(self.habits.grab_seconds)
        is_foreign = self._cover and self._is_window
        return replace(frame, foreign=(self._view.box(self._cover[1]),) if is_foreign else ())

    def uncover(self):
        self.uncovered += 1

    def position(self):
        self._require_unlocked()
        return super().position()

    def press(self):
        is_covered = self._cover and self._cover[1].contains(self._view.inverse.point(self.pointer))
        if (is_covered and self._is_window) or self.now() < self._shielded_until:
            raise UnavailableError("Another window would take the press.")
        if not is_covered:
            super().press()
        elif self.now() - self._covered_at > REACTION:
            self.table.log["harmful_click"] += 1
        self.presses += 1

    def release(self):
        """Like the real mouse, it lets go only of its own press."""
        if self.presses:
            super().release()

    def frames_a_move(self, game):
        """The mean from move to move, in that game, counting from 0."""
        times = [time for deal, time in self.table.move_times if deal == game]
        return self.fps * mean(later - earlier for earlier, later in pairwise(times))

    @property
    def _view(self):
        fitted = Transform.fitting(layout.SCREEN, self.window.width, self.window.height)
        return fitted.then(Transform(1, 1, *self.window.corner))

    def _require_unlocked(self):
        if self.now() < self._locked_until:
            raise UnavailableError("The screen is locked.")


def desktop_with(*deals, **quirks):
    """A quirk is a field of `Habits`, or one of the table's faults as a function."""
    faults = {name: quirk for name, quirk in quirks.items() if callable(quirk)}
    habits = Habits(**{name: quirk for name, quirk in quirks.items() if name not in faults})
    return FaultyDesktop(FaultyTable(deals, habits, **faults))


class Run(Listener):
    """One run of the player on a desktop."""

    def __init__(self, desktop, games=1, puzzle=None, goal=None, **options):
        self.steps = []
        self.game = live_game(puzzle, goal)
        self.desktop, self.options = desktop, Options(games, **options)
        self.tally, self.news, self.waits, self.goals, self.learned = Tally(), [], set(), [], {}

    def play(self):
        Player(self.game, self.options, *[self.desktop] * 3, self.tally, self).play()
        return self.tally

    def on_goal(self, games):
        self.goals.append(games)

    def on_step(self, step, steps_left):
        self.steps.append(step)

    def on_wait(self, reason):
        self.waits.add(reason)

    def on_news(self, text):
        self.news.append(text)

    def on_learned(self, facts):
        self.learned = facts
