"""`exabot doctor`: what stands between this machine and a win."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from textwrap import indent

from exabot.cli.exits import ExitCode
from exabot.cli.reporting import HOW_TO_SHARE, cannot_write, check_report_path, how_to_report_screen
from exabot.console import count, note, say, say_json
from exabot.desktop import open_screen
from exabot.desktop.doctor import Check, run_checks
from exabot.devices import Frame, Screen, SystemClock
from exabot.errors import NotReadyError
from exabot.invocation import command
from exabot.play.observing import observe
from exabot.puzzles import DEFAULT
from exabot.reports.format import Json
from exabot.reports.privacy import anonymous
from exabot.reports.screens import capture_screens, save_screens
from exabot.reports.summary import describe_monitors
from exabot.shapes import Box
from exabot.vision.observation import WinBanner


def doctor(
    monitor: int | None, region: Box | None, *, wait: float, report: Path | None, as_json: bool
) -> int:
    check_report_path(report)
    if wait:
        note(f"Bring the game into view: looking for it for up to {wait:g} s.")
    checks = run_checks(partial(_find_game, wait=wait), monitor, region)
    ready = all(check.ok for check in checks)
    code = ExitCode.DONE if ready else ExitCode.NOT_READY
    # Before anything is printed, so that the screen is still the one that was checked.
    news = _save_report(report, monitor, region, checks, code) if report else ""
    if as_json:
        saved = {"report": str(report)} if report else {}
        say_json({"ready": ready, "checks": [asdict(check) for check in checks]} | saved)
    else:
        print_checks(checks)
        say(f"\nReady: try '{command('run')}'." if ready else "\nNot ready to play.")
    if report:
        note(news)
    elif any(check.name == "game" and not check.ok for check in checks):
        note(how_to_report_screen())
    return code


def print_checks(checks: list[Check]) -> None:
    width = max(len(check.name) for check in checks)
    for check in checks:
        label = f"{'ok' if check.ok else 'FAIL':4}  {check.name:{width}}  "
        say(label + check.detail)
        if check.advice:
            say(indent(check.advice, " " * len(label)))


def _find_game(screen: Screen, wait: float) -> str:
    seen = observe(screen, SystemClock(), wait=wait)
    state = (
        "under the win banner" if isinstance(seen.board, WinBanner) else "and every card was read"
    )
    wins = seen.details.get("win_count")
    counter = f"shows {count(wins, 'win')}" if isinstance(wins, int) else "cannot be read"
    return f"the table is in view, {state}; its counter {counter}"


def _save_report(
    path: Path, monitor: int | None, region: Box | None, checks: list[Check], code: ExitCode
) -> str:
    """Returns what the user must be told of it."""
    summary: Json = {
        "command": "doctor",
        "options": {"monitor": monitor, "region": region, "puzzle": DEFAULT},
        "outcome": {"exit_code": int(code)},
        "checks": [
            asdict(check) | {"detail": anonymous(check.detail), "advice": anonymous(check.advice)}
            for check in checks
        ],
    }
    frames: list[Frame] = []
    try:
        with open_screen(monitor, region) as screen:
            summary["monitors"] = describe_monitors(screen)
            frames = capture_screens(screen)
    except NotReadyError as error:
        summary["outcome"]["message"] = anonymous(str(error))
    try:
        save_screens(path, frames, DEFAULT, summary)
    except OSError as fault:
        raise cannot_write(path, fault) from fault
    shown = "region" if region else "monitor" if monitor else "screen"
    contents = (
        f"It holds a picture of your whole {shown}, with all that was open on it: look first."
        if frames
        else "It holds no picture, since the screen could not be captured."
    )
    return f"A report of this machine: {path}\n{contents}\n{HOW_TO_SHARE}"
