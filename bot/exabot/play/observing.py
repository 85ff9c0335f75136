"""Wait for a game to come into view. Nothing here touches the mouse."""

from collections.abc import Callable, Iterator
from typing import Any

from exabot.desktop import black_capture_advice, is_black
from exabot.devices import Clock, Frame, Screen
from exabot.errors import NotReadyError
from exabot.play.eyes import BoardEye, TableEye
from exabot.play.watcher import Eye, Sight, Watcher
from exabot.vision.observation import Observation
from exabot_solver.solitaire.rules import Solitaire

IDLE_POLL = 0.015


def observe(
    screen: Screen,
    clock: Clock,
    puzzle: str | None = None,
    wait: float = 0,
    goal: str | None = None,
) -> Observation[Any]:
    """Read the board on screen, waiting up to `wait` seconds for one.

    Raises `NotReadyError` if none is in view, and `UnreadableError` if one is but cannot be read.
    """
    eye: Eye[Sight] = (
        TableEye() if puzzle in (None, Solitaire.puzzle) else BoardEye(puzzle, goal or "blank-last")
    )
    watcher = Watcher(eye, screen, clock)
    sight = await_game(watcher, clock, wait, enough=lambda sight: sight is not None)
    if sight is None:
        raise watcher.fault
    return sight.reading


def follow(
    screen: Screen,
    clock: Clock,
    puzzle: str | None = None,
    wait: float = 0,
    goal: str | None = None,
) -> Iterator[tuple[Frame, Observation[Any]]]:
    """The board on screen, then each other board that it comes to show, without end."""
    eye = (
        TableEye() if puzzle in (None, Solitaire.puzzle) else BoardEye(puzzle, goal or "blank-last")
    )
    watcher = Watcher(eye, screen, clock)
    last = await_game(watcher, clock, wait, enough=lambda sight: sight is not None)
    if last is None:
        raise watcher.fault
    yield last.frame, last.reading
    while True:
        clock.sleep(IDLE_POLL)
        if (sight := watcher.look()) and sight.board != last.board:
            last = sight
            yield last.frame, last.reading


def await_game(
    watcher: Watcher[Sight], clock: Clock, wait: float, enough: Callable[[Sight | None], bool]
) -> Sight | None:
    """Look until `enough` or the time is up. Raises `NotReadyError` if no game was found."""
    deadline = clock.now() + wait
    while not enough(sight := watcher.look()) and clock.now() < deadline:
        clock.sleep(IDLE_POLL)
    if watcher.has_found:
        return sight
    if watcher.frame is not None and is_black(watcher.frame):
        raise NotReadyError(f"No game is in view: the capture is black.\n{black_capture_advice()}")
    raise NotReadyError(
        f"No game is in view: {watcher.fault}.\nOpen the game and leave all of its board uncovered."
    )
