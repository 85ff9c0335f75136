"""`exabot demo`: win on the practice table, on screen if there is one."""

from exabot.cli.exits import ExitCode
from exabot.cli.run import play_with_scoreboard, summarised
from exabot.desktop import ConsentError, how_to_stop, open_desktop, stop_on_signals
from exabot.errors import NotReadyError
from exabot.play.devices import SystemClock
from exabot.play.game import Practice
from exabot.play.player import Options, Tally
from exabot.puzzles import DEFAULT, live_game, puzzle_named
from exabot.terminal.console import note

_SECONDS_TO_APPEAR = 10
_SECONDS_TO_ADMIRE = 2


def demo(*, games: int, seed: int | None, manual: bool, as_json: bool) -> int:
    practice = puzzle_named(DEFAULT).practice(seed)
    if manual:
        with stop_on_signals(), practice.open_window() as window:
            note("The practice table is open. Close its window to stop.")
            window.wait()
        return ExitCode.DONE

    options = Options(games, wait=_SECONDS_TO_APPEAR)
    with summarised(SystemClock(), as_json=as_json) as (tally, _):
        try:
            return _play_on_screen(options, practice, tally)
        except NotReadyError as error:
            if tally.moves or isinstance(error, ConsentError):
                raise
            note(f"{error}\nWith no usable display, the demo plays in memory.")
        return play_with_scoreboard(live_game(), options, *practice.simulate(), tally)


def _play_on_screen(options: Options, practice: Practice, tally: Tally) -> int:
    clock = SystemClock()
    with open_desktop(title=practice.title) as (screen, mouse), practice.open_window():
        note(f"Playing on the practice table. To stop, {how_to_stop()}.")
        code = play_with_scoreboard(live_game(), options, screen, mouse, clock, tally)
        clock.sleep(_SECONDS_TO_ADMIRE)
    return code
