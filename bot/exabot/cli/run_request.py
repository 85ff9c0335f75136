"""The flags of `exabot run`: what they ask of the playing loop, and how to type them again."""

from dataclasses import dataclass, replace
from pathlib import Path

from exabot.errors import GameOverError, MouseTakenError, NoCounterError
from exabot.geometry import Box
from exabot.play.game import Game
from exabot.play.player import Options
from exabot.puzzles import DEFAULT, live_game
from exabot.terminal.console import warn
from exabot.terminal.invocation import command, quoted
from exabot_solver import InputError
from exabot_solver.puzzles import puzzle_meant

_SUGGESTED_RESUME = 15


@dataclass(frozen=True)
class RunRequest:
    """A field for each flag, which is None where the flag was not given."""

    games: int | None = None
    until: int | None = None
    dry_run: bool = False
    monitor: int | None = None
    region: Box | None = None
    wait: float | None = None
    patience: float | None = None
    resume: float | None = None
    pace: float | None = None
    puzzle: str | None = None
    goal: str | None = None
    record: Path | None = None

    @property
    def puzzle_name(self) -> str:
        return puzzle_meant(self.puzzle, goal=self.goal) or DEFAULT

    def game(self) -> Game:
        return live_game(self.puzzle_name, self.goal)

    def options(self) -> Options:
        """Raises `InputError` for flags that cannot be obeyed, and warns of those that are idle."""
        puzzle, game = self.puzzle_name, self.game()
        if self.games is not None and self.until is not None:
            raise InputError("--games and --until both say when to stop: give only one")
        if self.until is not None and not game.has_counter:
            raise InputError(f"--until reads a win counter, and a {puzzle} game has none")
        if (self.games or 1) > 1 and not game.can_deal:
            warn(f"a {puzzle} game cannot be dealt again, so only one will be won.")
        if self.resume == 0:
            raise InputError("--resume must be above zero, or you could never take the mouse")
        if self.monitor and self.region:
            warn("--monitor has no effect beside --region.")
        for name in ("games", "patience", "resume", "pace"):
            if self.dry_run and getattr(self, name) is not None:
                warn(f"--{name} has no effect on a dry run.")
        flags = {name: getattr(self, name) for name in vars(Options())}
        given = {name: value for name, value in flags.items() if value is not None}
        return Options(**given)

    def next_step(self) -> str:
        """What to say after a run that did all that was asked."""
        if self.dry_run:
            return f"Nothing was touched. To play: {replace(self, dry_run=False).typed()}"
        if self.until is not None:
            more = replace(self, until=None, games=1)
            return f"The counter has reached {self.until:,}. To play on: {more.typed()}"
        return f"To play again: {self.typed()}"

    def how_to_carry_on(self, wins: int, error: BaseException) -> str:
        """What to say after a run that was cut short with that many wins."""
        rest = replace(self, games=self.games and max(1, self.games - wins))
        if isinstance(error, NoCounterError) and self.until is not None:
            by_games = replace(self, until=None).typed()
            return f"Use --games with the number of wins that you lack: {by_games} --games N"
        if isinstance(error, GameOverError):
            return f"With a new board in view: {rest.typed()}"
        advice = f"To carry on: {rest.typed()}"
        if isinstance(error, MouseTakenError) and self.resume is None:
            advice += (
                f"\nAdd --resume {_SUGGESTED_RESUME}, and a touch of the mouse only pauses it."
            )
        return advice

    def typed(self) -> str:
        """The command, without --record, which would overwrite this run's report."""
        words = ["run"]
        for name, value in vars(replace(self, record=None)).items():
            flag = f"--{name.replace('_', '-')}"
            if isinstance(value, bool):
                words += [flag] * value
            elif isinstance(value, Box):
                # Joined, since it may begin with a minus sign.
                words.append(f"{flag}={','.join(f'{side:.0f}' for side in value)}")
            elif isinstance(value, str):
                words += [flag, quoted(" / ".join(value.strip().splitlines()))]
            elif value is not None:
                words += [flag, str(value).removesuffix(".0")]
        return command(" ".join(words))
