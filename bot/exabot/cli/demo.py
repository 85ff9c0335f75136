"""`exabot demo`: win on the practice table, on screen if there is one."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from exabot.cli.exits import ExitCode, UsageError
from exabot.cli.options import AsJson, BoardArgument, Debug, Games, NoStrip, Seed, examples
from exabot.cli.run import summarised
from exabot.puzzles import DEFAULT, frontend_named, live_game
from exabot.terminal.console import note

if TYPE_CHECKING:
    from exabot.play.game import Practice
    from exabot.play.player import Options, Tally

EXAMPLES = examples(
    "demo", "demo --games 3 --seed 7", "demo --manual", "demo --manual screenshot.png"
)
_SECONDS_TO_APPEAR = 10
_SECONDS_TO_ADMIRE = 2


def demo(
    board: BoardArgument = None,
    games: Games = 1,
    seed: Seed = None,
    manual: Annotated[
        bool, Option("--manual", help="Play it yourself, with undo and hints: on BOARD if given.")
    ] = False,
    no_strip: NoStrip = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Open the practice table and win on it."""
    from exabot.cli.scoreboard import Scoreboard
    from exabot.desktop import ConsentError
    from exabot.errors import NotReadyError
    from exabot.play.devices import SystemClock
    from exabot.play.player import Options, Player

    if manual:
        if games > 1 or as_json:
            raise UsageError("--games and --json cannot apply to --manual, where you play")
        _let_the_user_play(board, seed)
        return ExitCode.DONE
    if board is not None:
        raise UsageError("a BOARD is for you to play: add --manual")

    practice = frontend_named(DEFAULT).practice(seed)
    options = Options(games, wait=_SECONDS_TO_APPEAR)
    with summarised(SystemClock(), as_json=as_json) as (tally, _):
        try:
            _play_on_screen(practice, options, tally, strip=not no_strip)
        except NotReadyError as error:
            if tally.moves or isinstance(error, ConsentError):
                raise
            note(f"{error}\nWith no usable display, the demo plays in memory.")
            screen, mouse, clock = practice.simulate()
            with Scoreboard(options, tally, clock) as listener:
                Player(live_game(), options, screen, mouse, clock, tally, listener).play()
    return ExitCode.DONE


def _let_the_user_play(argument: str | None, seed: int | None) -> None:
    from exabot.cli.sources import board_from_argument
    from exabot.desktop import stop_on_signals
    from exabot_solver import InputError

    board = None if argument is None else board_from_argument(argument, DEFAULT, None).board
    if board and board.won:
        raise InputError("that game is won already, so there is nothing to practise")
    with stop_on_signals(), frontend_named(DEFAULT).open_trainer(seed, board) as window:
        note("The practice table is open. Close its window to stop.")
        window.wait()


def _play_on_screen(practice: "Practice", options: "Options", tally: "Tally", strip: bool) -> None:
    from exabot.cli.scoreboard import scoreboard
    from exabot.desktop import open_mouse, open_screen
    from exabot.play.devices import SystemClock, poll
    from exabot.play.player import Player

    clock = SystemClock()
    with open_screen() as screen, open_mouse(screen) as mouse, practice.open_window():
        note("Playing on the practice table.")
        # The real game may be in view too, and is not to be played.
        screen.game.pin(practice.title)
        with scoreboard(options, tally, clock, screen, mouse, strip) as board:
            Player(live_game(), options, screen, mouse, clock, tally, board).play()
            for _ in poll(clock, _SECONDS_TO_ADMIRE):
                pass
