"""What can go wrong between the screen and the mouse."""

from exabot_solver.errors import InputError


class UnreadableError(InputError):
    """A picture shows no board that can be read for certain. The message says why, and where."""


class NotFoundError(UnreadableError):
    """The picture shows nothing like the puzzle that was looked for."""


class NotReadyError(RuntimeError):
    """This machine cannot play: no display, no permission, or no game in view."""


class StoppedError(Exception):
    """The user stopped the run. The message says how."""


class StuckError(RuntimeError):
    """A run cannot get any nearer to its wins. The message says why."""


class GameOverError(StuckError):
    """There is nothing left to play, through no fault of the bot."""
