"""`exabot demo`: win on the practice table, on screen if there is one."""

from exabot.cli.exits import ExitCode
from exabot.cli.run import play_with_scoreboard, summarised
from exabot.console import note
from exabot.desktop import ConsentError, how_to_stop, open_desktop, stop_on_signals
from exabot.devices import SystemClock
from exabot.errors import NotReadyError
from exabot.play.options import Options
from exabot.play.tally import Tally
from exabot.puzzles.solitaire.practice.dealing import shuffled_deals
from exabot.puzzles.solitaire.practice.launch import TITLE, practice_window
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable

_SECONDS_TO_APPEAR = 10
_SECONDS_TO_ADMIRE = 2


def demo(*, games: int, seed: int | None, manual: bool, as_json: bool) -> int:
    if manual:
        with stop_on_signals(), practice_window(seed) as window:
            note("The practice table is open. Close its window to stop.")
            window.wait()
        return ExitCode.DONE

    options = Options(games, wait=_SECONDS_TO_APPEAR)
    with summarised(SystemClock(), as_json=as_json) as (tally, _):
        try:
            return _play_on_screen(options, seed, tally)
        except NotReadyError as error:
            if tally.moves or isinstance(error, ConsentError):
                raise
            note(f"{error}\nWith no usable display, the demo plays in memory.")
        desktop = SimulatedDesktop(PracticeTable(shuffled_deals(seed)))
        return play_with_scoreboard(options, desktop, desktop, desktop, tally)


def _play_on_screen(options: Options, seed: int | None, tally: Tally) -> int:
    clock = SystemClock()
    with open_desktop(title=TITLE) as (screen, mouse), practice_window(seed):
        note(f"Playing on the practice table. To stop, {how_to_stop()}.")
        code = play_with_scoreboard(options, screen, mouse, clock, tally)
        clock.sleep(_SECONDS_TO_ADMIRE)
    return code
