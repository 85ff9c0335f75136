"""Checks, one by one, what playing needs of this machine. Nothing here ever clicks."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from exabot.desktop import macos, windows, x11
from exabot.desktop.mouse import ARRIVAL_SECONDS, wait_until
from exabot.desktop.opening import GAME_TITLE, open_mouse, open_screen
from exabot.desktop.screen import RealScreen, black_capture_advice, is_black
from exabot.desktop.wayland import WaylandMouse, WaylandScreen
from exabot.errors import MouseTakenError, NotReadyError, StoppedError, UnreadableError
from exabot.geometry import Box, Point
from exabot.play.devices import Mouse, Screen

_GAME_ADVICE = "Open ПАСЬЯНС in EXAPUNKS, and move every other window off the table."
_MOUSE_ADVICE = (
    "Keep your hand off the mouse and the pointer out of the screen's corners. In a virtual "
    "machine or a remote desktop, turn off mouse integration."
)


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    advice: str = ""
    """How to mend it; empty if it is ok."""


def run_checks(
    find_game: Callable[[Screen], str] | None, monitor: int | None = None, region: Box | None = None
) -> list[Check]:
    """Check permissions, display, capture, mouse and game, leaving out what cannot be tried.

    `find_game` describes the game in view, or raises NotReadyError or UnreadableError. With
    None, no game is looked for.
    """
    checks = _permission_checks()
    with ExitStack() as stack:
        try:
            screen = stack.enter_context(open_screen(monitor, region))
        except NotReadyError as error:
            return _without_repeats([*checks, _failed("display", error)])
        checks += [
            _check("display", lambda: _describe_display(screen)),
            _check("capture", lambda: _try_capture(screen)),
            _check("mouse", lambda: _try_mouse(screen), _MOUSE_ADVICE),
        ]
        if find_game:
            checks.append(_check("game", lambda: find_game(screen), _GAME_ADVICE))
    return _without_repeats(checks)


def _check(name: str, attempt: Callable[[], str | None], advice: str = "") -> Check:
    try:
        return Check(name, True, attempt() or "allowed")
    except (NotReadyError, UnreadableError) as error:
        return _failed(name, error, advice)


def _failed(name: str, error: Exception, usual_advice: str = "") -> Check:
    """An error's first line is the fault, and any further lines are its own advice."""
    fault, _, advice = str(error).partition("\n")
    return Check(name, False, fault, advice or usual_advice)


def _without_repeats(checks: list[Check]) -> list[Check]:
    """A missing permission also fails the check that needs it; once is enough."""
    first_with_detail: dict[str, Check] = {}
    for check in checks:
        first_with_detail.setdefault(check.name if check.ok else check.detail, check)
    return list(first_with_detail.values())


def _permission_checks() -> list[Check]:
    if sys.platform == "darwin":
        return [
            _check("screen permission", macos.require_screen_recording),
            _check("mouse permission", macos.require_accessibility),
        ]
    if sys.platform == "win32":
        return [_check("mouse permission", _require_equal_rights)]
    asked = (
        "the desktop may ask before the first move" if x11.in_wayland_session() else "none needed"
    )
    return [Check("permissions", True, asked)]


def _require_equal_rights() -> None:
    if windows.outranks_us(GAME_TITLE):
        raise NotReadyError(
            "The game, or the window in front, runs as administrator and will ignore exabot.\n"
            "Start the game and Steam normally, or start this terminal as administrator too."
        )


def _describe_display(screen: RealScreen) -> str:
    nested = x11.in_wayland_session() and not isinstance(screen, WaylandScreen)
    note = " (an X server inside a Wayland session: the game must run in it too)" if nested else ""
    return screen.describe() + note


def _try_capture(screen: Screen) -> str:
    frames = (screen.grab(area) for area in screen.areas())
    frame = next((frame for frame in frames if not is_black(frame)), None)
    if frame is None:
        raise NotReadyError(f"The capture is all black.\n{black_capture_advice()}")
    height, width = frame.image.shape[:2]
    return f"captured {width}x{height} pixels"


def _try_mouse(screen: RealScreen) -> str:
    try:
        with open_mouse() as mouse:
            if isinstance(mouse, WaylandMouse):
                mouse.ask_consent()
                return "moved to a place in the front window"
            _nudge(mouse, screen.monitors)
            return "moved by a pixel and back"
    except MouseTakenError:
        raise NotReadyError("The pointer was moved by something else.") from None
    except StoppedError:
        raise NotReadyError("The pointer is in a corner, which stops exabot.") from None


def _nudge(mouse: Mouse, monitors: list[Box]) -> None:
    start = mouse.position()
    # Towards the middle of its monitor, and so clear of edges and corners.
    monitor = next((box for box in monitors if box.contains(start)), monitors[0])
    beside = Point(start.x + (1 if start.x < monitor.centre.x else -1), start.y)
    if not (_follows(mouse, beside) and _follows(mouse, start)):
        raise NotReadyError("The pointer did not go where it was sent.")


def _follows(mouse: Mouse, place: Point) -> bool:
    mouse.move(place)
    return wait_until(lambda: mouse.position() == place, ARRIVAL_SECONDS)
