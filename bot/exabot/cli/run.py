"""`exabot run`: find the game on screen and win it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import print_solution, solution_json
from exabot.cli.scoreboard import Scoreboard
from exabot.console import count, note, say, say_json
from exabot.desktop import open_desktop, open_screen, stop_on_signals
from exabot.devices import Clock, Mouse, Screen, SystemClock
from exabot.errors import StuckError
from exabot.play.observing import observe
from exabot.play.options import Options
from exabot.play.session import play
from exabot.play.tally import Tally
from exabot.progress import ProgressDisplay
from exabot.shapes import Box
from exabot.vision.observation import WinBanner
from exabot_solver import solve
from exabot_solver.sliding.rules import Goal


def run(
    *,
    games: int,
    dry_run: bool,
    monitor: int | None,
    region: Box | None,
    wait: float,
    puzzle: str | None,
    goal: Goal,
    pace: float,
    as_json: bool,
) -> int:
    clock = SystemClock()
    with summarised(clock, as_json=as_json) as (tally, extras):
        options = Options(games, puzzle=puzzle, goal=goal, wait=wait, pace=pace)
        looking = f"Looking for the game, for up to {wait:g} s."
        if dry_run:
            with open_screen(monitor, region) as screen:
                note(looking)
                board = observe(screen, clock, options.puzzle, wait, goal).board
            return _show_plan(board, extras if as_json else None)
        with open_desktop(monitor, region) as (screen, mouse):
            note(f"{looking} Once it plays, move the mouse to stop it.")
            return play_with_scoreboard(options, screen, mouse, clock, tally)


def play_with_scoreboard(
    options: Options, screen: Screen, mouse: Mouse, clock: Clock, tally: Tally
) -> int:
    try:
        with Scoreboard(options.games, tally, clock) as scoreboard:
            play(options, screen, mouse, clock, tally, scoreboard)
    except StuckError as error:
        note(str(error))
        return ExitCode.FELL_SHORT
    return ExitCode.DONE


@contextmanager
def summarised(clock: Clock, *, as_json: bool) -> Iterator[tuple[Tally, dict[str, Any]]]:
    """A tally, and further JSON fields, to be printed however the block ends."""
    tally, started = Tally(), clock.now()
    extras: dict[str, Any] = {}
    try:
        with stop_on_signals():
            yield tally, extras
    finally:
        seconds = clock.now() - started
        if as_json:
            say_json(vars(tally) | {"seconds": round(seconds, 1)} | extras)
        else:
            figures = [count(tally.wins, "win"), count(tally.redeals, "redeal")]
            figures += [count(tally.moves, "move"), f"{tally.retries:,} retried"]
            say(f"{', '.join(figures)}, in {seconds:.1f} s.")


def _show_plan(board: Any, extras: dict[str, Any] | None) -> int:
    if isinstance(board, WinBanner):
        note("The win banner is showing, so a run would begin with NEW GAME.")
        return ExitCode.DONE
    with ProgressDisplay() as display:
        solution = solve(board, on_progress=display.update)
    if extras is None:
        print_solution(board, solution, steps=False)
    else:
        extras.update(board=board.to_json(), plan=solution_json(board, solution))
    return ExitCode.DONE if solution.status == "solved" else ExitCode.FELL_SHORT
