"""`exabot run`: find the game on screen and win it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    AsJson,
    Debug,
    GoalOption,
    Monitor,
    NoStrip,
    PuzzleOption,
    Region,
    WindowOption,
    box_of,
    examples,
    seconds_option,
)
from exabot.puzzles import DEFAULT, live_game, puzzle_asked
from exabot.terminal.console import command, count, for_shell, note, say, say_json

if TYPE_CHECKING:
    from exabot.play.devices import Clock
    from exabot.play.game import Game
    from exabot.play.player import Options, Tally
    from exabot.vision.observation import Observation

EXAMPLES = examples(
    "run --until 100 --resume 15",
    "run --games 3 --record run.zip",
    "run --dry-run",
    "run --puzzle sliding --window fifteen",
)
SUGGESTED_RESUME = 15
_PLAN_SECONDS = 1


def _number(text: str) -> Any:
    return Option(min=1, metavar="N", help=text)


@dataclass(frozen=True)
class Request:
    """The flags, each None where it was not given. The command's signature is this class's."""

    games: Annotated[int | None, _number("How many games to win.  [default: 1]")] = None
    until: Annotated[int | None, _number("Play until the game's win counter shows this.")] = None
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan and play nothing.")] = False
    window: WindowOption = None
    monitor: Monitor = None
    region: Region = None
    wait: Annotated[
        float | None, seconds_option("How long to look for the game.  [default: 30]")
    ] = None
    patience: Annotated[
        float | None,
        seconds_option("How long to wait while it is covered or gone.  [default: 600]"),
    ] = None
    resume: Annotated[
        float | None, seconds_option("When you use the PC, pause until it has rested this long.")
    ] = None
    pace: Annotated[
        float | None, seconds_option("The shortest pause allowed between mouse events.")
    ] = None
    puzzle: PuzzleOption = None
    goal: GoalOption = None
    no_strip: NoStrip = False
    record: Annotated[
        Path | None, Option(metavar="FILE.zip", help="Keep the whole run as a report.")
    ] = None
    as_json: AsJson = False
    debug: Debug = False

    def options(self, puzzle: str, game: "Game") -> "Options":
        """What is asked of the playing loop. Raises `InputError` for a flag that cannot apply."""
        from exabot.play.player import Options
        from exabot_solver import InputError

        if self.games is not None and self.until is not None:
            raise InputError("--games and --until both say when to stop: give only one")
        if self.until is not None and not game.has_counter:
            raise InputError(f"--until reads a win counter, and a {puzzle} game has none")
        if (self.games or 1) > 1 and not game.can_deal:
            raise InputError(f"--games deals again, and a {puzzle} game cannot be dealt")
        if self.resume == 0:
            raise InputError("--resume must be above zero, or you could never take the mouse")
        flags = {name: getattr(self, name, None) for name in vars(Options())}
        return Options(**{name: value for name, value in flags.items() if value is not None})

    def next_step(self) -> str:
        """What to say after a run that did all that was asked."""
        if self.dry_run:
            return f"Nothing was played. To play: {replace(self, dry_run=False).typed()}"
        if self.until is not None:
            more = replace(self, until=None, games=1)
            return f"The counter has reached {self.until:,}. To play on: {more.typed()}"
        return f"To play again: {self.typed()}"

    def how_to_carry_on(self, wins: int, error: BaseException) -> str:
        """What to say after a run that was cut short with that many wins."""
        from exabot.errors import GameOverError, MouseTakenError, NoCounterError

        rest = replace(self, games=self.games and max(1, self.games - wins))
        if isinstance(error, NoCounterError) and self.until is not None:
            by_games = replace(self, until=None, dry_run=False).typed()
            return f"Use --games with the number of wins that you lack: {by_games} --games N"
        if isinstance(error, GameOverError):
            return f"With a new board in view: {rest.typed()}"
        advice = f"To carry on: {rest.typed()}"
        if isinstance(error, MouseTakenError) and self.resume is None:
            advice += f"\nAdd --resume {SUGGESTED_RESUME}, and using the PC only pauses it."
        return advice

    def typed(self) -> str:
        """The command for a player. Its --record would overwrite this run's report."""
        words = ["run"]
        for name, value in vars(replace(self, record=None, as_json=False, debug=False)).items():
            flag = f"--{name.replace('_', '-')}"
            if isinstance(value, bool):
                words += [flag] * value
            elif isinstance(value, str):
                text = for_shell(" / ".join(value.strip().splitlines()))
                words += [f"{flag}={text}"] if "-" in text[:2] else [flag, text]
            elif value is not None:
                words += [flag, str(value).removesuffix(".0")]
        return command(" ".join(words))


@wraps(Request, assigned=["__annotations__"], updated=[])
def run(**flags: Any) -> int:
    """Find the game on screen and win it.

    To stop, press Escape or move the mouse.
    """
    request = Request(**flags)
    carry_out(request)
    note(request.next_step())
    return ExitCode.DONE


def carry_out(request: Request) -> "Tally":
    region = box_of(request.region)
    from exabot.cli.looking import looking_for
    from exabot.cli.reporting import reported
    from exabot.cli.scoreboard import scoreboard
    from exabot.cli.sources import goal_from_argument
    from exabot.desktop import open_mouse, open_screen
    from exabot.play.devices import SystemClock
    from exabot.play.listener import Listeners
    from exabot.play.player import Player
    from exabot.play.tracker import observe

    clock = SystemClock()
    with summarised(clock, as_json=request.as_json) as (tally, extras):
        goal = goal_from_argument(request.goal)
        puzzle = puzzle_asked(request.puzzle, goal) or DEFAULT
        game = live_game(puzzle, goal)
        options = request.options(puzzle, game)
        asked = asdict(options) | {"puzzle": puzzle, "goal": goal and str(goal)}
        asked |= {"dry_run": request.dry_run, "monitor": request.monitor, "region": region}
        asked |= {"window": request.window is not None}
        with (
            reported(request.record, asked, clock, tally, extras, request.how_to_carry_on) as log,
            open_screen(request.monitor, region) as screen,
        ):
            log.describe(screen)
            note(f"Looking for the game, for up to {options.wait:g} s.")
            if request.dry_run:
                with looking_for(screen, puzzle, game, "run", request.window):
                    seen = observe(game, screen, clock, options.wait, log)
                _show_plan(seen, options.until, extras if request.as_json else None)
                return tally
            with (
                open_mouse(screen) as mouse,
                scoreboard(options, tally, clock, screen, mouse, not request.no_strip) as board,
                looking_for(screen, puzzle, game, "run", request.window, board.ask, board.on_news),
            ):
                listener = Listeners(log, board)
                Player(game, options, screen, log.watch(mouse), clock, tally, listener).play()
    return tally


@contextmanager
def summarised(clock: "Clock", *, as_json: bool) -> Iterator[tuple["Tally", dict[str, Any]]]:
    """A tally, and further JSON fields, to be printed however the block ends."""
    from exabot.desktop import stop_on_signals
    from exabot.play.player import Tally

    tally, started = Tally(), clock.now()
    extras: dict[str, Any] = {}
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


def _show_plan(seen: "Observation[Any]", until: int | None, extras: dict[str, Any] | None) -> None:
    """Print what a run would do, or add it to the JSON fields."""
    from exabot.cli.output import print_solution, solution_json
    from exabot.errors import GameOverError, NoCounterError
    from exabot.vision.observation import WinBanner
    from exabot_solver import solve

    if extras is not None:
        extras.update(seen.details)
    if until is not None:
        if not isinstance(wins := seen.details.get("win_count"), int):
            raise NoCounterError("The win counter cannot be read for certain.")
        note(
            f"The counter shows {wins:,}, so a run would win {count(max(0, until - wins), 'game')}."
        )
    if isinstance(seen.board, WinBanner):
        note("The win banner is showing, so a run would begin with NEW GAME.")
        return
    timeout = None if seen.board.puzzle == DEFAULT else _PLAN_SECONDS
    solution = solve(seen.board, timeout=timeout, light=True)
    if extras is None:
        print_solution(seen.board, solution, steps=False)
    else:
        extras.update(board=seen.board.to_json(), plan=solution_json(seen.board, solution))
    if solution.status != "solved":
        raise GameOverError("No plan wins the board in view.")
