"""Checks, one by one, what playing needs of this machine. Nothing here ever clicks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from exabot.desktop import macos, open_mouse, open_screen, windows, x11
from exabot.desktop.mouse import ARRIVAL_SECONDS, CornerError, wait_until
from exabot.desktop.screen import RealScreen, black_capture_advice, is_black
from exabot.desktop.wayland import WaylandMouse, WaylandScreen
from exabot.errors import MouseTakenError, NotReadyError, UnreadableError
from exabot.geometry import Box, Point
from exabot.play.devices import Mouse, SystemClock, poll

SETTLING_SECONDS = 10.0
"""How long the hand that started the command may go on moving."""
REST_SECONDS = 0.3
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


@contextmanager
def checked(
    find_game: Callable[[RealScreen], str], monitor: int | None = None, region: Box | None = None
) -> Iterator[list[Check]]:
    """Permissions, display, capture, mouse and game, leaving out what cannot be tried.

    `find_game` describes the game, or raises NotReadyError or UnreadableError. A window that it
    brings forward stays there for the block.
    """
    with ExitStack() as stack:
        try:
            screen = stack.enter_context(open_screen(monitor, region))
        except NotReadyError as error:
            checks = [*_permission_checks(None), _failed("display", error)]
        else:
            game = _check("game", lambda: find_game(screen), _GAME_ADVICE)
            checks = [
                *_permission_checks(screen.game.tried.id if screen.game.tried else None),
                _check("display", lambda: _describe_display(screen)),
                _check("capture", lambda: _try_capture(screen)),
                _check("mouse", lambda: _try_mouse(screen), _MOUSE_ADVICE),
                game,
            ]
        yield _without_repeats(checks)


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


def _permission_checks(game_window: int | None) -> list[Check]:
    if sys.platform == "darwin":
        return [
            _check("screen permission", macos.require_screen_recording),
            _check("mouse permission", macos.require_accessibility),
        ]
    if sys.platform == "win32":
        return [_check("mouse permission", lambda: windows.require_equal_rights(game_window))]
    asked = (
        "the desktop may ask before the first move" if x11.in_wayland_session() else "none needed"
    )
    return [Check("permissions", True, asked)]


def _describe_display(screen: RealScreen) -> str:
    nested = x11.in_wayland_session() and not isinstance(screen, WaylandScreen)
    note = " (an X server inside a Wayland session: the game must run in it too)" if nested else ""
    return screen.describe() + note


def _try_capture(screen: RealScreen) -> str:
    frames = (screen.grab_desktop(area) for area in screen.areas())
    frame = next((frame for frame in frames if not is_black(frame)), None)
    if frame is None:
        raise NotReadyError(f"The capture is all black.\n{black_capture_advice()}")
    height, width = frame.image.shape[:2]
    return f"captured {width}x{height} pixels"


def _try_mouse(screen: RealScreen) -> str:
    try:
        with open_mouse(screen) as mouse:
            if isinstance(mouse, WaylandMouse):
                mouse.ask_consent()
                return "moved to a place in the front window"
            for _ in poll(SystemClock(), SETTLING_SECONDS):
                with suppress(MouseTakenError):
                    _nudge(mouse, screen.monitors)
                    return "moved by a pixel and back"
    except CornerError:
        raise NotReadyError("The pointer is in a corner, which stops exabot.") from None
    raise NotReadyError("The pointer keeps being moved by something else.")


def _nudge(mouse: Mouse, monitors: list[Box]) -> None:
    """Raises `MouseTakenError` while the user's hand has not settled."""
    start = mouse.position()
    if wait_until(lambda: mouse.position() != start, REST_SECONDS):
        raise MouseTakenError
    # Towards the middle of its monitor, and so clear of edges and corners.
    monitor = next((box for box in monitors if box.contains(start)), monitors[0])
    beside = Point(start.x + (1 if start.x < monitor.centre.x else -1), start.y)
    if not (_follows(mouse, beside) and _follows(mouse, start)):
        if mouse.position() not in (start, beside):
            raise MouseTakenError
        raise NotReadyError("The pointer did not go where it was sent.")


def _follows(mouse: Mouse, place: Point) -> bool:
    mouse.move(place)
    return wait_until(lambda: mouse.position() == place, ARRIVAL_SECONDS)
