"""Hints for a board on screen, which may change at any moment."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

from exabot import desktop
from exabot.cli import hint_output, output
from exabot.cli.looking import looking_for
from exabot.cli.sources import GivenBoard
from exabot.geometry import Box
from exabot.play.devices import SystemClock
from exabot.play.game import ScreenReader
from exabot.play.tracker import follow
from exabot.play.waiting import same_board
from exabot.puzzles import frontend_named, frontend_of, live_game, puzzle_asked
from exabot.puzzles.frontend import Hint
from exabot.terminal.console import note, ring, say, say_json
from exabot.vision.observation import Goal
from exabot_solver import InputError, Solution

Looks = Iterator[GivenBoard | None]
"""What the screen shows each time it is asked, or None while that cannot be read."""

_SECONDS_TO_IMPROVE = 20
_SECONDS_BETWEEN_LOOKS = 0.1


@contextmanager
def watch_screen(
    monitor: int | None,
    region: Box | None,
    wait: float,
    puzzle: str | None,
    goal: Goal,
    strip: bool,
) -> Iterator["Watcher"]:
    puzzle = puzzle_asked(puzzle, goal)
    try:
        reader: ScreenReader = live_game(puzzle, goal)
    except InputError:  # What cannot be played can still be read.
        reader = ScreenReader(frontend_named(puzzle).read)
    with (
        desktop.stop_on_signals(),
        desktop.open_screen(monitor, region) as screen,
        looking_for(screen, puzzle, reader, "hint"),
        desktop.open_strip(screen, strip) as show,
    ):
        if wait:
            note(f"Looking for the game, for up to {wait:g} s...")
        looks = follow(reader, screen, SystemClock(), wait)
        yield Watcher(
            (
                seen and GivenBoard(seen.board, (seen.frame.image, seen.observation))
                for seen in looks
            ),
            show,
        )


class _BoardChangedError(Exception):
    pass


class Watcher:
    """Searches with an eye on the screen, so that no hint is for a board that has gone."""

    def __init__(self, looks: Looks, show: Callable[[str], None] = lambda _: None) -> None:
        self._looks, self.show = looks, show
        self.shown: GivenBoard = next(filter(None, looks))
        self._looked_at = monotonic()

    def current_hint(self, timeout: float | None) -> tuple[GivenBoard, Hint]:
        while True:
            with suppress(_BoardChangedError):
                hint = self.search(timeout)
                return self.shown, hint

    def search(self, timeout: float | None) -> Hint:
        hint = hint_output.find_hint(self.shown.board, timeout, self._look_if_due)
        self.look()
        return hint

    def _look_if_due(self, _progress: object) -> None:
        if monotonic() > self._looked_at + _SECONDS_BETWEEN_LOOKS:
            self.look()

    def look(self) -> None:
        before, self.shown = self.shown, next(self._looks) or self.shown
        self._looked_at = monotonic()
        if not same_board(self.shown.board, before.board):
            self.show("Thinking...")
            raise _BoardChangedError

    def hints(self, timeout: float | None) -> Iterator[tuple[GivenBoard, Hint]]:
        """For each board a quick hint, and then a better one if more time finds it."""
        last: tuple[Any, Hint] | None = None
        while True:
            with suppress(_BoardChangedError):
                board = self.shown.board
                usual = frontend_of(board).hint_seconds
                longest = _SECONDS_TO_IMPROVE if timeout is None else timeout
                hint = (last and _carried_on(*last, board)) or self.search(min(usual, longest))
                last = board, hint
                yield self.shown, hint
                if hint.solution.status == "solved" and not hint.solution.optimal:
                    better = self.search(longest)
                    if 0 < len(better.solution.moves) < len(hint.solution.moves):
                        last = board, better
                        yield self.shown, better
                while True:
                    self.look()


def watch(watcher: Watcher, timeout: float | None, annotated: Path | None, as_json: bool) -> None:
    """Give hints until stopped, and a warning when the game turns out to be lost."""
    note("Following the game. Press Ctrl-C to stop.")
    before, was_lost = None, False
    for given, hint in watcher.hints(timeout):
        watcher.show(hint_output.hint_lines(given.board, hint)[0])
        is_lost = hint.solution.status == "unsolvable"
        if as_json:
            say_json(hint_output.hint_json(given.board, hint) | {"board": given.board.to_json()})
        else:
            say()
            hint_output.print_hint(given.board, hint)
        if is_lost and not was_lost:
            move = _move_between(before, given.board)
            words = move and frontend_of(before).describe_move(before, move)
            note(f"Warning: the game is lost.{f' The last move was to {words}.' if words else ''}")
            ring()
        if annotated:
            output.save_arrow(annotated, given, hint.solution)
        before, was_lost = given.board, is_lost


def _carried_on(before: Any, hint: Hint, board: Any) -> Hint | None:
    """The rest of a plan that the player is following. Fresh, hurried plans could go in circles."""
    plan = hint.solution
    if hint.fields:  # They speak of the earlier board.
        return None
    for made, move in enumerate(plan.moves, 1):
        before = before.apply(move)
        if before == board:
            return Hint(Solution("solved", plan.moves[made:], max(0, plan.lower_bound - made)))
    return None


def _move_between(before: Any, after: Any) -> Any:
    """The move that leads from one board to the other, if a single move does."""
    moves = [] if before is None or before.won else before.legal_moves()
    return next((move for move in moves if before.apply(move) == after), None)
