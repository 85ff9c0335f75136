"""`exabot hint` with no board: read the screen once, or follow a game that is played by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.hint import HintRequest, find_hint, hint_json, print_hint, save_arrow
from exabot.cli.sources import GivenBoard
from exabot.desktop import open_screen, stop_on_signals
from exabot.geometry import Box
from exabot.play.devices import SystemClock
from exabot.play.game import ScreenReader
from exabot.play.tracker import follow
from exabot.puzzles import live_game, puzzle_named, puzzle_of
from exabot.terminal.console import note, ring, say, say_json, warn
from exabot.vision.observation import WinBanner
from exabot_solver import InputError
from exabot_solver.board import Board
from exabot_solver.puzzles import puzzle_meant


@contextmanager
def boards_on_screen(
    monitor: int | None, region: Box | None, wait: float, puzzle: str | None, goal: str | None
) -> Iterator[Iterator[GivenBoard]]:
    """The board on screen, then each other board that it comes to show."""
    puzzle = puzzle_meant(puzzle, goal=goal)
    try:
        reader: ScreenReader = live_game(puzzle, goal)
    except InputError:
        reader = ScreenReader(puzzle_named(puzzle).read, goal)
    with stop_on_signals(), open_screen(monitor, region) as screen:
        if wait:
            note(f"Looking for the game, for up to {wait:g} s...")
        yield (
            GivenBoard(observation.board, [], frame.image, observation)
            for frame, observation in follow(reader, screen, SystemClock(), wait)
        )


def watch(boards: Iterator[GivenBoard], request: HintRequest) -> int:
    """Give a hint for each board, and a warning when the game turns out to be lost."""
    note("Following the game. Press Ctrl-C to stop.")
    before: Board[Any] | WinBanner | None = None
    was_lost = False
    for given in boards:
        if before is not None and before.won and given.board.won:
            continue  # The banner has come over the won board.
        found = find_hint(given.board, request.timeout)
        is_lost = found.solution.status == "unsolvable"
        if request.as_json:
            say_json(hint_json(given, found) | {"board": given.board.to_json()})
        else:
            say()
            print_hint(given.board, found)
        if is_lost and not was_lost:
            warn(f"the game is lost{_cause(before, given.board)}.")
            ring()
        if request.annotated:
            save_arrow(request.annotated, given, found)
        before, was_lost = given.board, is_lost
    return ExitCode.DONE


def _cause(before: Board[Any] | WinBanner | None, after: Board[Any] | WinBanner) -> str:
    """The move that led from one board to the other, if a single move does."""
    if before is None or isinstance(before, WinBanner):
        return ""
    for move in before.legal_moves():
        if before.apply(move) == after:
            return f". The last move was to {puzzle_of(before).describe_move(before, move)}"
    return ""
