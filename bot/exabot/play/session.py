"""Sets a player up for one puzzle, and saves the evidence if it gets stuck."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import cv2
import platformdirs

from exabot.devices import Clock, Frame, Mouse, Screen
from exabot.errors import GameOverError, StuckError
from exabot.pictures import encode_picture
from exabot.play.eyes import BoardEye, TableEye
from exabot.play.game import Game
from exabot.play.hand import Hand
from exabot.play.pace import Pace
from exabot.play.player import Player
from exabot.play.sliding import SlidingGame
from exabot.play.solitaire import SolitaireGame
from exabot.play.tally import Audience, Tally
from exabot.play.watcher import Sight, Watcher
from exabot_solver.atomic import write_whole
from exabot_solver.errors import InputError
from exabot_solver.sliding.rules import Goal, Sliding
from exabot_solver.solitaire.rules import Solitaire


@dataclass(frozen=True)
class Order:
    """What the user asked for."""

    games: int = 1
    puzzle: str = Solitaire.puzzle
    goal: Goal = "blank-last"
    wait: float = 30
    least_gap: float = 0

    def __post_init__(self) -> None:
        if self.puzzle not in (Solitaire.puzzle, Sliding.puzzle):
            raise InputError(f"only solitaire and sliding are played on screen, not {self.puzzle}")
        if self.puzzle == Sliding.puzzle and self.games > 1:
            raise InputError("a sliding board cannot be dealt again, so --games must be 1")


def play(
    order: Order, screen: Screen, mouse: Mouse, clock: Clock, tally: Tally, audience: Audience
) -> None:
    """Win the games, counting in `tally`, which stays true however the run ends."""
    # Threads only delay work on patches this small, and take a core from the game.
    cv2.setNumThreads(1)
    hand = Hand(mouse, clock, Pace(order.least_gap))
    game: Game[Any]
    watcher: Watcher[Any]
    if order.puzzle == Solitaire.puzzle:
        game, watcher = (
            SolitaireGame(screen, hand),
            Watcher(TableEye(mouse.position), screen, clock),
        )
    else:
        game, watcher = (
            SlidingGame(hand),
            Watcher(BoardEye(order.puzzle, order.goal), screen, clock),
        )
    player = Player(game, watcher, hand, tally, audience)
    try:
        player.win(order.games, order.wait)
    except StuckError as error:
        if isinstance(error, GameOverError) or watcher.frame is None:
            raise
        raise StuckError(f"{error}\n{_report(error, watcher.frame, player.last_sight)}") from None


def _report(error: StuckError, frame: Frame, sight: Sight | None) -> str:
    """Save the frame and the last board read, and say where. The text opens as a board."""
    board = "# nothing" if sight is None else sight.board or "# the win banner"
    text = f"# {error}\n# Captured: {frame.region}\n# Last read:\n{board}\n"
    picture = Path(platformdirs.user_log_dir("exabot", appauthor=False)) / (
        f"stuck-{datetime.now():%Y%m%d-%H%M%S}.png"
    )
    try:
        picture.parent.mkdir(parents=True, exist_ok=True)
        write_whole(picture, encode_picture(frame.image, "PNG"))
        write_whole(picture.with_suffix(".txt"), text.encode())
    except OSError as fault:
        return f"The picture for a bug report could not be saved: {fault}"
    return f"For a bug report, what it saw and read:\n  {picture}\n  {picture.with_suffix('.txt')}"
