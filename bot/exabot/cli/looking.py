"""Looking for a game on the real screen: bring its window forward, and say why none was found."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from exabot.desktop.screen import RealScreen, black_capture_advice, is_black
from exabot.errors import NoGameError, NotFoundError, UnavailableError, UnreadableError
from exabot.geometry import Box
from exabot.play.game import ScreenReader
from exabot.puzzles import DEFAULT, live_game
from exabot.terminal.console import command

GAME_TITLE = "EXAPUNKS"
WAY_TO_THE_TABLE = "open the solitaire: the four suit signs at the right edge"


@contextmanager
def looking_for(
    screen: RealScreen, puzzle: str | None, reader: ScreenReader, name: str = "run"
) -> Iterator[bool]:
    """EXAPUNKS comes forward if the puzzle is its solitaire. `name` is the command's.

    Gives whether the player has yet to go to the table there.
    """
    is_solitaire = puzzle in (None, DEFAULT)
    try:
        yield is_solitaire and screen.game.summon(GAME_TITLE, lambda: _locate(screen, reader))
    except NoGameError as error:
        if better := _explain(screen, error.fault, name if is_solitaire else None):
            raise better from error
        raise


def _locate(screen: RealScreen, reader: ScreenReader) -> Box | None:
    for area in screen.areas():
        with suppress(UnreadableError, UnavailableError):
            return reader.find(screen.grab(area)).overlap(area)
    return None


def _explain(screen: RealScreen, fault: object, name: str | None) -> NoGameError | None:
    """`name` is that of a command which looked for the solitaire."""
    if not isinstance(fault, NotFoundError):  # A table that is too small, say: that says it all.
        return None
    game, searched = screen.game, screen.areas()[-1]
    is_open = game.titled() is not None
    if game.box and not game.box.overlap(searched).area:
        advice = "Move it there, or leave out --monitor and --region."
        return NoGameError(f"{GAME_TITLE} is outside the area that was searched", advice)
    if is_open and game.is_hidden():
        advice = "Click on the game, and close what stays on top of it."
        return NoGameError(f"{GAME_TITLE} is open, but minimised or covered", advice)
    if is_black(screen.grab(game.box or searched)):
        return NoGameError("the capture is black", black_capture_advice())
    if is_open:
        advice = f"On the game's main screen, {WAY_TO_THE_TABLE}."
        return NoGameError(f"{GAME_TITLE} is open, but not at the solitaire's table", advice)
    if name and _locate(screen, live_game("sliding")):
        advice = f"For that one: {command(f'{name} --puzzle sliding')}"
        return NoGameError("there is a sliding board, but no solitaire table", advice)
    return None
