"""`exabot doctor`: what stands between this machine and a win."""

from dataclasses import asdict
from textwrap import indent

from exabot.cli.exits import ExitCode
from exabot.console import say, say_json
from exabot.desktop.doctor import run_checks
from exabot.devices import Screen, SystemClock
from exabot.play.observing import observe
from exabot.shapes import Box
from exabot.vision.observation import WinBanner
from exabot_solver import Solitaire


def doctor(monitor: int | None, region: Box | None, *, as_json: bool) -> int:
    checks = run_checks(_find_game, monitor, region)
    ready = all(check.ok for check in checks)
    if as_json:
        say_json({"ready": ready, "checks": [asdict(check) for check in checks]})
    else:
        width = max(len(check.name) for check in checks)
        for check in checks:
            label = f"{'ok' if check.ok else 'FAIL':4}  {check.name:{width}}  "
            say(label + check.detail)
            if check.advice:
                say(indent(check.advice, " " * len(label)))
        say("\nReady: try 'exabot run'." if ready else "\nNot ready to play.")
    return ExitCode.DONE if ready else ExitCode.NOT_READY


def _find_game(screen: Screen) -> str:
    reading = observe(screen, SystemClock(), puzzle=Solitaire.puzzle, wait=0)
    if isinstance(reading.board, WinBanner):
        return "the table is in view, under the win banner"
    return "the table is in view, and every card was read"
