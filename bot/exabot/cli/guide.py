"""`exabot` alone, in a terminal: one Enter, from wherever the player is to the achievement.

It asks before it looks, since once the game is in front the terminal has lost the keyboard.
"""

from collections.abc import Callable
from dataclasses import replace
from textwrap import fill

from exabot import desktop
from exabot.cli.exits import ExitCode
from exabot.cli.hint import hint
from exabot.cli.looking import stray_table
from exabot.cli.run import SUGGESTED_RESUME, Request, carry_out
from exabot.errors import NoCounterError, NotReadyError
from exabot.play.player import Options
from exabot.terminal.console import ask, command, ring, say

_ACHIEVEMENT = 100
_RUN = Request(resume=SUGGESTED_RESUME)
_YES, _NO = ("", "y", "yes"), ("n", "no", "q", "quit")
_COACH = ("c", "coach", "coach me")
_COLUMNS = 79


def guide() -> int:
    _tell(
        f"exabot wins the solitaire in EXAPUNKS until you have its {_ACHIEVEMENT} wins. Open the "
        "solitaire in the game: exabot brings it to the front, and you can walk away."
    )
    say(f"For all else that it does: {command('--help')}\n")
    say(f"  Enter  play for me, until the game shows {_ACHIEVEMENT} wins")
    say("  c      coach me: I move the cards, and exabot marks the best move\n")
    while (answer := ask("Which? [Enter/c] ")) not in (None, *_YES, *_NO, *_COACH):
        say("Please press Enter, or type c.")
    if answer in _COACH:
        return _until_ready(lambda window: hint(watch=True, wait=Options().wait, window=window))
    if answer not in _YES:
        say("Nothing was played.")
        return ExitCode.DONE
    try:
        if _play(replace(_RUN, until=_ACHIEVEMENT)):
            say("\nThat earns the achievement.")
            return ExitCode.DONE
        say("\nThe game shows enough wins for the achievement already.")
        games = _ask_number("How many more shall exabot win?", 0)
    except NoCounterError as error:
        _tell(f"\n{error} It is in the bar below the cards.")
        games = _ask_number("How many games shall exabot win?", _ACHIEVEMENT)
    if games:
        _play(replace(_RUN, games=games))
    return ExitCode.DONE


def _play(request: Request) -> int:
    return _until_ready(lambda window: carry_out(replace(request, window=window)).wins)


def _until_ready(attempt: Callable[[str | None], int]) -> int:
    """Make as many attempts as the player wants while the machine is not ready."""
    while True:
        try:
            return attempt(_offer_other_window())
        except NotReadyError as error:
            fault = error
        finally:
            ring()
        _tell(str(fault))
        if not _confirm("Try again?"):
            raise fault


def _offer_other_window() -> str | None:
    """The title of another window than the game's, if it shows the table and the player says so."""
    with desktop.open_screen() as screen:
        title = stray_table(screen)
    if title:
        _tell(f"\nEXAPUNKS is not open, but a board shows in {title!r}.")
    return title if title and _confirm("Use that window?", usual=False) else None


def _confirm(question: str, usual: bool = True) -> bool:
    while (answer := ask(f"{question} [{'Y/n' if usual else 'y/N'}] ")) not in (None, *_YES, *_NO):
        say("Please type y or n.")
    return usual if answer == "" else answer in _YES


def _ask_number(question: str, usual: int) -> int:
    while (answer := ask(f"{question} [{usual}] ")) not in (None, *_NO):
        if not answer:
            return usual
        if answer.isdecimal():
            return int(answer)
        say("Please type a number, or 0 for none.")
    return 0


def _tell(text: str) -> None:
    """Say it in lines that fit a console, which would otherwise break them within words."""
    for line in text.split("\n"):
        say(fill(line, _COLUMNS, break_long_words=False, break_on_hyphens=False))
