"""`exabot run`: find the game on screen and win it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from exabot.cli.exits import ExitCode
from exabot.cli.plans import print_solution, solution_json
from exabot.cli.reporting import reported
from exabot.cli.run_request import RunRequest
from exabot.cli.scoreboard import Scoreboard
from exabot.desktop import how_to_stop, open_desktop, open_screen, stop_on_signals
from exabot.errors import GameOverError, NoCounterError
from exabot.play.devices import Clock, Mouse, Screen, SystemClock
from exabot.play.game import Game
from exabot.play.listener import Listener, Listeners
from exabot.play.player import Options, Tally, play
from exabot.play.tracker import observe
from exabot.reports.format import Json
from exabot.reports.recording import Recording
from exabot.terminal.console import count, note, say, say_json
from exabot.terminal.progress import ProgressDisplay
from exabot.vision.observation import WinBanner
from exabot_solver import solve


def run(request: RunRequest, *, as_json: bool) -> int:
    clock = SystemClock()
    with summarised(clock, as_json=as_json) as (tally, extras):
        options = request.options()
        asked = asdict(options) | {"puzzle": request.puzzle_name}
        asked |= {name: getattr(request, name) for name in ("goal", "dry_run", "monitor", "region")}
        with reported(
            request.record, asked, clock, tally, extras, request.how_to_carry_on
        ) as recording:
            note(f"Looking for the game, for up to {options.wait:g} s.")
            if request.dry_run:
                _rehearse(request, options, clock, recording, extras if as_json else None)
            else:
                _play(request, options, clock, recording, tally)
    note(request.next_step())
    return ExitCode.DONE


def play_with_scoreboard(
    game: Game,
    options: Options,
    screen: Screen,
    mouse: Mouse,
    clock: Clock,
    tally: Tally,
    *others: Listener,
) -> int:
    with Scoreboard(options.games, tally, clock) as scoreboard:
        play(game, options, screen, mouse, clock, tally, Listeners(*others, scoreboard))
    return ExitCode.DONE


@contextmanager
def summarised(clock: Clock, *, as_json: bool) -> Iterator[tuple[Tally, Json]]:
    """A tally, and further JSON fields, to be printed however the block ends."""
    tally, started = Tally(), clock.now()
    extras: Json = {}
    try:
        with stop_on_signals():
            yield tally, extras
    finally:
        seconds = clock.now() - started
        if as_json:
            say_json(tally.to_json(seconds) | extras)
        elif tally != Tally():
            figures = [count(tally.wins, "win"), count(tally.redeals, "redeal")]
            figures += [count(tally.moves, "move"), f"{tally.retries:,} retried"]
            say(f"{', '.join(figures)}, in {seconds:.1f} s.")


def _play(
    request: RunRequest, options: Options, clock: Clock, recording: Recording, tally: Tally
) -> None:
    recorder = recording.listener
    with open_desktop(request.monitor, request.region) as (screen, mouse):
        recording.describe(screen)
        if options.resume is None:
            note(f"To stop it once it plays, {how_to_stop()}.")
        else:
            note("Once it plays, move the mouse to pause it, or press Ctrl-C to stop.")
        play_with_scoreboard(
            request.game(), options, screen, recording.watch(mouse), clock, tally, recorder
        )


def _rehearse(
    request: RunRequest, options: Options, clock: Clock, recording: Recording, extras: Json | None
) -> None:
    """Look as a run would, and show the plan, or add it to the JSON fields."""
    with open_screen(request.monitor, request.region) as screen:
        recording.describe(screen)
        seen = observe(request.game(), screen, clock, options.wait, recording.listener)
    if extras is not None:
        extras.update(seen.details)
    if options.until is not None:
        note(_distance(seen.details.get("win_count"), options.until))
    if isinstance(seen.board, WinBanner):
        note("The win banner is showing, so a run would begin with NEW GAME.")
        return
    with ProgressDisplay() as display:
        solution = solve(seen.board, on_progress=display.update)
    if extras is None:
        print_solution(seen.board, solution, steps=False)
    else:
        extras.update(board=seen.board.to_json(), plan=solution_json(seen.board, solution))
    if solution.status != "solved":
        raise GameOverError("No plan wins the board in view.")


def _distance(wins: object, until: int) -> str:
    if not isinstance(wins, int):
        raise NoCounterError("The win counter cannot be read for certain.")
    return f"The counter shows {wins:,}, so a run would win {count(max(0, until - wins), 'game')}."
