"""Wait for a game to come into view. Nothing here touches the mouse."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from exabot.desktop import black_capture_advice, is_black
from exabot.devices import Clock, Frame, Screen
from exabot.errors import NotReadyError, UnavailableError, UnreadableError
from exabot.play.game import Game, Snapshot
from exabot.play.listener import Listener
from exabot.play.screen_reader import ScreenReader
from exabot.play.tracker import Tracker
from exabot.puzzles import puzzle_named
from exabot.vision.observation import Observation
from exabot_solver import InputError

POLL = 0.03


def live_game(puzzle: str | None, goal: str | None = None) -> Game:
    return puzzle_named(puzzle).live_game(goal)


def observe(
    screen: Screen,
    clock: Clock,
    puzzle: str | None = None,
    wait: float = 0,
    goal: str | None = None,
    listener: Listener | None = None,
) -> Observation[Any]:
    """The board on screen, as soon as a run could begin on it, within `wait` seconds.

    Raises `NotReadyError` if no game is in view, and `UnreadableError` if one is, but cannot be
    read or has something on the places that a run would press first.
    """
    game = live_game(puzzle, goal)
    tracker = Tracker(game, screen, clock, listener or Listener())
    snapshot = _await_board(tracker, clock, wait, game.check_first_press)
    details = {"win_count": game.win_count(snapshot)} if game.has_counter else {}
    return replace(snapshot.observation, details=details)


def follow(
    screen: Screen,
    clock: Clock,
    puzzle: str | None = None,
    wait: float = 0,
    goal: str | None = None,
) -> Iterator[tuple[Frame, Observation[Any]]]:
    """The board on screen, then each other board that it comes to show, without end."""
    try:
        reader: ScreenReader = live_game(puzzle, goal)
    except InputError:
        # What cannot be played can still be read.
        reader = ScreenReader(puzzle_named(puzzle).read, goal)
    tracker = Tracker(reader, screen, clock, Listener())
    last = _await_board(tracker, clock, wait, lambda _: None)
    yield last
    while True:
        clock.sleep(POLL)
        with suppress(UnavailableError):
            if (seen := tracker.look()) and seen.board != last.board:
                yield (last := seen)


def await_game(tracker: Tracker, clock: Clock, wait: float) -> None:
    """Look until the game is found, readable or not. Raises `NotReadyError` if it is not."""
    deadline = clock.now() + wait
    while True:
        try:
            tracker.look()
        except UnavailableError:
            if clock.now() >= deadline:
                raise
        if tracker.region is not None:
            return
        if clock.now() >= deadline:
            raise NotReadyError(_why_not_found(tracker))
        clock.sleep(POLL)


def _await_board(
    tracker: Tracker, clock: Clock, wait: float, check: Callable[[Snapshot], None]
) -> Snapshot:
    deadline = clock.now() + wait
    await_game(tracker, clock, wait)
    while True:
        try:
            if (snapshot := tracker.look()) is None:
                raise tracker.fault
            check(snapshot)
        except (UnreadableError, UnavailableError):
            if clock.now() >= deadline:
                raise
            clock.sleep(POLL)
        else:
            return snapshot


def _why_not_found(tracker: Tracker) -> str:
    if tracker.frame is not None and is_black(tracker.frame):
        return f"No game is in view: the capture is black.\n{black_capture_advice()}"
    return (
        f"No game is in view: {tracker.fault}.\nOpen the game and leave all of its board uncovered."
    )
