"""What can go wrong between the screen and the mouse."""

from exabot.geometry import Box
from exabot_solver.errors import InputError


class UnreadableError(InputError):
    """A picture shows no board that can be read for certain. The message says why, and where."""

    def __init__(self, message: str, place: Box | None = None) -> None:
        super().__init__(message)
        self.place = place
        """The part of the picture at fault, if there is one."""


class NotFoundError(UnreadableError):
    """The picture shows nothing like the puzzle that was looked for."""


class UnclearError(UnreadableError):
    """Every piece shows, but one of them cannot be named for certain."""


class OffScreenError(UnreadableError):
    """A place that must be pressed lies beyond the screen, which waiting will not mend."""


class NotReadyError(RuntimeError):
    """This machine cannot play: no display, no permission, or no game in view."""


class NoGameError(NotReadyError):
    """The screen can be captured, and no game that can be played was found on it."""

    def __init__(self, fault: UnreadableError | str, advice: str = "") -> None:
        what, usual_advice = "No game is in view", "Open the game and leave its board uncovered."
        if isinstance(fault, UnreadableError) and not isinstance(fault, NotFoundError):
            what = "A board is in view, but cannot be read"
            usual_advice = "Show all of it, large, with nothing on it selected or covered."
        super().__init__(f"{what}: {fault}.\n{advice or usual_advice}")
        self.fault = fault


class OtherWindowError(NotReadyError):
    """A board shows in a window that the user has not chosen."""

    def __init__(self, title: str, advice: str) -> None:
        where = repr(title) if title else "a window with no title"
        super().__init__(f"A board shows in {where}. {advice}")
        self.without_title = f"A board shows in another window. {advice}"


class UnavailableError(NotReadyError):
    """The game is out of reach for now: behind a lock screen, minimised, or under a window."""


class StoppedError(Exception):
    """The user stopped the run. The message says how."""


class TerminatedError(StoppedError):
    """The program was asked to end, or its terminal is gone: nobody is there to be asked."""


class MouseTakenError(StoppedError):
    """The user has moved the mouse. A run that is to resume only pauses."""


class StuckError(RuntimeError):
    """A run cannot get any nearer to its wins. The message says why."""


class GameOverError(StuckError):
    """There is nothing left to play, through no fault of the bot."""


class NoCounterError(StuckError):
    """A run is to go by the game's own count of wins, and that cannot be read."""
