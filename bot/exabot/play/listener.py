"""What a run tells the outside as it goes."""

from collections.abc import Mapping
from typing import Any

from exabot.errors import UnreadableError
from exabot.play.devices import Frame
from exabot.play.game import Step
from exabot.vision.observation import Observation


class Listener:
    """Ignores everything: a subclass overrides what it wants to hear."""

    def on_frame(self, frame: Frame, result: Observation[Any] | UnreadableError) -> None:
        """A new picture of the game's own part of the screen, and what was read from it."""

    def on_goal(self, games: int) -> None:
        """How many games this run is to win, which the game's counter may decide."""

    def on_step(self, step: Step, steps_left: int) -> None:
        """A move is about to be made."""

    def on_deal(self) -> None:
        """A new game is being dealt."""

    def on_wait(self, reason: str) -> None:
        """Nothing can be done for now."""

    def on_pause(self, seconds_left: float) -> None:
        """The user is at the PC. Play goes on after that long, unless they stir again."""

    def on_win(self) -> None:
        """The tally has just gained a win."""

    def on_news(self, text: str) -> None:
        """Something happened that is worth a line of its own."""

    def on_learned(self, facts: Mapping[str, object]) -> None:
        """All that is known so far of how the game behaves, as fields for JSON."""


class Listeners(Listener):
    """Passes all that it hears on to several."""

    def __init__(self, *listeners: Listener) -> None:
        self._listeners = listeners

    def on_frame(self, frame: Frame, result: Observation[Any] | UnreadableError) -> None:
        for each in self._listeners:
            each.on_frame(frame, result)

    def on_goal(self, games: int) -> None:
        for each in self._listeners:
            each.on_goal(games)

    def on_step(self, step: Step, steps_left: int) -> None:
        for each in self._listeners:
            each.on_step(step, steps_left)

    def on_deal(self) -> None:
        for each in self._listeners:
            each.on_deal()

    def on_wait(self, reason: str) -> None:
        for each in self._listeners:
            each.on_wait(reason)

    def on_pause(self, seconds_left: float) -> None:
        for each in self._listeners:
            each.on_pause(seconds_left)

    def on_win(self) -> None:
        for each in self._listeners:
            each.on_win()

    def on_news(self, text: str) -> None:
        for each in self._listeners:
            each.on_news(text)

    def on_learned(self, facts: Mapping[str, object]) -> None:
        for each in self._listeners:
            each.on_learned(facts)
