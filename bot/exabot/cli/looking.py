"""Looking for a game on the real screen: what to ask of the user, and why none was found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from exabot.desktop.screen import RealScreen, black_capture_advice, is_black
from exabot.desktop.system import Window
from exabot.errors import (
    NoGameError,
    NotFoundError,
    NotReadyError,
    OtherWindowError,
    UnavailableError,
    UnreadableError,
)
from exabot.geometry import Box
from exabot.play.game import ScreenReader
from exabot.puzzles import DEFAULT, live_game
from exabot.terminal.console import command, note

GAME_TITLE = "EXAPUNKS"
WAY_TO_THE_TABLE = "open the solitaire: the four suit signs at the right edge"


@contextmanager
def looking_for(
    screen: RealScreen,
    puzzle: str | None,
    reader: ScreenReader,
    name: str = "run",
    window: str | None = None,
    ask: Callable[[str], None] = lambda deed: note(f"Please {deed}."),
    tell: Callable[[str], None] = note,
) -> Iterator[None]:
    """Within the block, searches keep to the windows that may be played, and say what is amiss.

    `name` is the command's, and `window` what `--window` gave.
    """
    choice, is_solitaire = screen.game.choice, puzzle in (None, DEFAULT)
    choice.text, choice.game_title = window, GAME_TITLE if is_solitaire else None
    said: set[str] = set()

    def say_once(say: Callable[[str], None], text: str) -> None:
        if text not in said:
            said.add(text)
            say(text)

    def on_missed() -> None:
        if choice.chosen:
            return
        if choice.game_was_open:
            say_once(ask, WAY_TO_THE_TABLE)
        with suppress(UnreadableError, UnavailableError):
            if other := _other_window_with_board(screen, reader):
                say_once(tell, str(_other_window_error(screen, other)))

    screen.on_missed = on_missed
    try:
        yield
    except NoGameError as error:
        # Any other fault, such as a table that is too small, says it all.
        if isinstance(error.fault, NotFoundError):
            raise _explain(screen, reader, error.fault, name) from error
        raise


def stray_table(screen: RealScreen) -> str | None:
    """The title of a window that shows the solitaire, if a run would not play in it unasked."""
    screen.game.choice.game_title = GAME_TITLE
    with suppress(UnreadableError):
        other = _other_window_with_board(screen, live_game())
        if other and not screen.game.choice.game_was_open:
            return other.title
    return None


def _other_window_with_board(screen: RealScreen, reader: ScreenReader) -> Window | None:
    """Raises `UnreadableError` unless a board shows on the screen."""
    system, allowed = screen.game.system, screen.game.choice.candidates(screen.areas()[-1])
    holder = system.window_at(_locate(screen, reader).centre)
    if any(each.id == holder for each in allowed):
        return None
    return next((each for each in system.windows() if each.id == holder), None)


def _other_window_error(screen: RealScreen, other: Window) -> OtherWindowError:
    choice = screen.game.choice
    if choice.text or choice.game_was_open or not other.is_ordinary:
        advice = "To use that one, name it with --window."
    elif screen.game.system.focused() == other.id:
        advice = "Switch to another window and back to it, or add --window."
    else:
        advice = "Switch to it, or add --window."
    return OtherWindowError(other.title, advice)


def _locate(screen: RealScreen, reader: ScreenReader) -> Box:
    faults = []
    for area in screen.areas():
        try:
            return reader.find(screen.grab_desktop(area)).overlap(area)
        except UnreadableError as fault:
            faults.append(fault)
    raise min(faults, key=lambda fault: isinstance(fault, NotFoundError))


def _explain(
    screen: RealScreen, reader: ScreenReader, fault: UnreadableError, name: str
) -> NotReadyError:
    game, choice, searched = screen.game, screen.game.choice, screen.areas()[-1]
    named = [each for each in game.system.windows() if each.is_large and choice.is_named(each)]
    if named and (error := _fault_of_named(screen, named)):
        return error
    try:
        if other := _other_window_with_board(screen, reader):
            return _other_window_error(screen, other)
    except UnreadableError as on_the_screen:
        fault = fault if named else on_the_screen
    if not isinstance(fault, NotFoundError):
        return NoGameError(fault)
    if choice.text and not named:
        advice = "Open it, or give --window another part of its title."
        return NoGameError(f"no window's title holds {choice.text!r}", advice)
    if is_black(screen.grab_desktop(game.box if named and game.box else searched)):
        return NoGameError("the capture is black", black_capture_advice())
    if named and not choice.text:
        advice = f"On the game's main screen, {WAY_TO_THE_TABLE}."
        return NoGameError(f"{GAME_TITLE} is open, but not at the solitaire's table", advice)
    if choice.game_title:
        with suppress(UnreadableError):
            _locate(screen, live_game("sliding"))
            advice = f"For that one: {command(f'{name} --puzzle sliding')}"
            return NoGameError("there is a sliding board, but no solitaire table", advice)
    return NoGameError(fault)


def _fault_of_named(screen: RealScreen, named: list[Window]) -> NoGameError | None:
    """Why the game's own windows, or those that `--window` names, could not be searched."""
    what = "the window that --window names" if screen.game.choice.text else GAME_TITLE
    searched = screen.areas()[-1]
    if all(each.in_view and not each.box.overlap(searched).area for each in named):
        advice = "Move it there, or leave out --monitor and --region."
        return NoGameError(f"{what} is outside the area that was searched", advice)
    if not any(map(screen.game.is_in_front, named)):
        advice = "Click on it, and close what stays on top of it."
        return NoGameError(f"{what} is open, but minimised or covered", advice)
    return None
