"""`exabot doctor`: what stands between this machine and a win."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from textwrap import indent

from exabot.cli.exits import ExitCode
from exabot.cli.reporting import (
    check_report_path,
    how_to_report_screen,
    report_machine,
)
from exabot.desktop.doctor import Check, run_checks
from exabot.geometry import Box
from exabot.play.devices import Screen, SystemClock
from exabot.play.tracker import observe
from exabot.puzzles import live_game
from exabot.terminal.console import count, note, say, say_json
from exabot.terminal.invocation import command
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
    news = (
        report_machine(report, monitor, region, list(map(asdict, checks)), code) if report else ""
    )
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
    seen = observe(live_game(), screen, SystemClock(), wait=wait)
    state = (
        "under the win banner" if isinstance(seen.board, WinBanner) else "and every card was read"
    )
    wins = seen.details.get("win_count")
    counter = f"shows {count(wins, 'win')}" if isinstance(wins, int) else "cannot be read"
    return f"the table is in view, {state}; its counter {counter}"
