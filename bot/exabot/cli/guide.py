"""`exabot` alone, in a terminal: lead a player from the start to the achievement."""

import math
from collections.abc import Callable
from dataclasses import replace
from textwrap import fill
from typing import Any, TypeVar

from exabot.cli.exits import ExitCode
from exabot.cli.run import run
from exabot.cli.run_request import RunRequest
from exabot.desktop import open_screen
from exabot.desktop.doctor import run_checks
from exabot.errors import NotReadyError, UnreadableError
from exabot.play.devices import SystemClock
from exabot.play.tracker import observe
from exabot.puzzles import live_game
from exabot.terminal.console import ask, count, ring, say
from exabot.terminal.invocation import command
from exabot.vision.observation import Observation

Result = TypeVar("Result")

_ACHIEVEMENT = 100
_SECONDS_TO_SWITCH = 60
_RUN = RunRequest(wait=_SECONDS_TO_SWITCH, resume=15)
_SECONDS_A_GAME = 7, 15
"""From a game that takes moves as fast as they come, to one that takes three a second."""
_YES, _NO = ("", "y", "yes"), ("n", "no", "q", "quit")
_COLUMNS = 79


def guide() -> int:
    _tell(f"exabot wins the solitaire in EXAPUNKS until you have its {_ACHIEVEMENT} wins.")
    say(f"For all else that it does: {command('--help')}")
    try:
        _retried(_check_machine)
        wins = _retried(_find_game).details.get("win_count")
    except (NotReadyError, UnreadableError):
        say("\nThis saves a bug report, with a picture of your whole screen in it:")
        say(f"  {command('doctor --report report.zip --wait 10')}")
        return ExitCode.NOT_READY

    request = _agree_on_games(wins if isinstance(wins, int) else None)
    if request is None:
        say("Nothing was played.")
        return ExitCode.DONE
    _tell("\nSwitch to the game, keep this window off its table, and let go of the mouse.")
    try:
        code = run(request, as_json=False)
    finally:
        ring()
    if code == ExitCode.DONE and request.until:
        say("\nThat earns the achievement.")
    return code


def _retried(step: Callable[[], Result]) -> Result:
    """Take the step until it works. Raises its error once the player gives up."""
    while True:
        try:
            return step()
        except (NotReadyError, UnreadableError) as error:
            _tell(str(error))
            if not _confirm("Try again?"):
                raise


def _check_machine() -> None:
    say("\nChecking this machine...")
    # The game has a step of its own, which waits for it.
    faults = [check for check in run_checks(find_game=None) if not check.ok]
    if faults:
        raise NotReadyError("\n".join(f"{each.detail}\n{each.advice}".strip() for each in faults))
    say("It is ready.")


def _find_game() -> Observation[Any]:
    _tell(
        "\nLooking for the game... Open the solitaire, in a window or borderless, and show its "
        "whole table. At the beep, come back here."
    )
    with open_screen() as screen:
        observation = observe(live_game(), screen, SystemClock(), wait=_SECONDS_TO_SWITCH)
    ring()
    return observation


def _agree_on_games(wins: int | None) -> RunRequest | None:
    """What the player wants to have played, if anything."""
    if wins is None:
        _tell("Found it, but its win counter cannot be read. It is in the bar below the cards.")
        games = _ask_number("How many games shall exabot win?", _ACHIEVEMENT)
    elif wins >= _ACHIEVEMENT:
        say(f"Found it. It shows {count(wins, 'win')}, enough for the achievement.")
        games = _ask_number("How many more shall exabot win?", 0)
    else:
        to_go = _ACHIEVEMENT - wins
        say(f"Found it. It shows {count(wins, 'win')}: {to_go} to go, in {_duration(to_go)}.")
        agreed = _confirm(f"\nPlay until it shows {_ACHIEVEMENT}?")
        return replace(_RUN, until=_ACHIEVEMENT) if agreed else None
    return replace(_RUN, games=games) if games else None


def _duration(games: int) -> str:
    least, most = (math.ceil(games * seconds / 60) for seconds in _SECONDS_A_GAME)
    return f"about {count(most, 'minute')}" if least == most else f"{least} to {most} minutes"


def _confirm(question: str) -> bool:
    while (answer := ask(f"{question} [Y/n] ")) not in (None, *_YES, *_NO):
        say("Please type y or n.")
    return answer in _YES


def _ask_number(question: str, usual: int) -> int:
    while (answer := ask(f"\n{question} [{usual}] ")) not in (None, *_NO):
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
