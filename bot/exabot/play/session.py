"""Sets a player up for one puzzle, and saves the evidence if it gets stuck."""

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
from exabot.play.listener import Listener
from exabot.play.options import Options
from exabot.play.pace import Pace
from exabot.play.player import Player
from exabot.play.tally import Tally
from exabot.play.watcher import Sight, Watcher
from exabot.puzzles.sliding.live import SlidingGame
from exabot.puzzles.solitaire.live.game import SolitaireGame
from exabot_solver.atomic import write_whole
from exabot_solver.solitaire.rules import Solitaire


def play(
    options: Options, screen: Screen, mouse: Mouse, clock: Clock, tally: Tally, listener: Listener
) -> None:
    """Win the games, counting in `tally`, which stays true however the run ends."""
    # Threads only delay work on patches this small, and take a core from the game.
    cv2.setNumThreads(1)
    hand = Hand(mouse, clock, Pace(options.pace))
    game: Game[Any]
    watcher: Watcher[Any]
    if options.puzzle in (None, Solitaire.puzzle):
        game, watcher = (
            SolitaireGame(screen, hand),
            Watcher(TableEye(mouse.position), screen, clock),
        )
    else:
        game, watcher = (
            SlidingGame(hand),
            Watcher(BoardEye(options.puzzle, options.goal or "blank-last"), screen, clock),
        )
    player = Player(game, watcher, hand, tally, listener)
    try:
        player.win(options.games, options.wait)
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
