"""`exabot doctor`: what stands between this machine and a win."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

from typer import Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import AsJson, Debug, Monitor, Region, Wait, WindowOption, box_of, examples
from exabot.puzzles import DEFAULT, live_game
from exabot.terminal.console import command, count, note, say, say_json

if TYPE_CHECKING:
    from exabot.desktop.checks import Check
    from exabot.desktop.screen import RealScreen

EXAMPLES = examples("doctor", "doctor --monitor 2", "doctor --report report.zip --wait 10")


def doctor(
    window: WindowOption = None,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 0,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.zip", help="Save a report with a picture of the whole screen."),
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Check that this machine is ready to play.

    It tries permissions, capture, the mouse and the game, and says how to mend each.
    """
    box = box_of(region)
    from exabot.cli.reporting import HOW_TO_SHARE, how_to_report_screen
    from exabot.desktop.checks import checked
    from exabot.reports.machine import report_machine
    from exabot.terminal.files import REPORT, check_output

    check_output(report, REPORT)
    if wait:
        note(f"Looking for the game, for up to {wait:g} s.")
    with checked(partial(_find_game, wait=wait, window=window), monitor, box) as checks:
        ready, results = all(check.ok for check in checks), list(map(asdict, checks))
        code = ExitCode.DONE if ready else ExitCode.NOT_READY
        # While the screen is still the one that was checked.
        has_picture = report and report_machine(report, monitor, box, results, int(code))
    if as_json:
        say_json({"ready": ready, "checks": results} | ({"report": str(report)} if report else {}))
    else:
        _print_checks(checks)
        say(f"\nReady: try '{command('run')}'." if ready else "\nNot ready to play.")
    if report:
        shown = "region" if box else "monitor" if monitor else "screen"
        note(f"A report of this machine: {report}")
        note(
            f"It holds a picture of your whole {shown}, with all that was open on it: look first."
            if has_picture
            else "It holds no picture, since the screen could not be captured."
        )
        note(HOW_TO_SHARE)
    elif any(check.name == "game" and not check.ok for check in checks):
        note(how_to_report_screen())
    return code


def _print_checks(checks: list["Check"]) -> None:
    width = max(len(check.name) for check in checks)
    for check in checks:
        label = f"{'ok' if check.ok else 'FAIL':4}  {check.name:{width}}  "
        say(label + check.detail)
        if check.advice:
            say(indent(check.advice, " " * len(label)))


def _find_game(screen: "RealScreen", wait: float, window: str | None) -> str:
    from exabot.cli.looking import looking_for
    from exabot.play.devices import SystemClock
    from exabot.play.tracker import observe
    from exabot.vision.observation import WinBanner

    game = live_game()
    with looking_for(screen, DEFAULT, game, "run", window):
        seen = observe(game, screen, SystemClock(), wait=wait)
    is_won = isinstance(seen.board, WinBanner)
    state = "under the win banner" if is_won else "and every card was read"
    wins = seen.details.get("win_count")
    counter = f"shows {count(wins, 'win')}" if isinstance(wins, int) else "cannot be read"
    return f"the table is in view, {state}; its counter {counter}"
