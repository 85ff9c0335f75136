"""Sets a player up for one puzzle."""

import cv2

from exabot.devices import Clock, Mouse, Screen
from exabot.play.controls import Controls
from exabot.play.listener import Listener
from exabot.play.observing import await_game, live_game
from exabot.play.options import Options
from exabot.play.pace import Pace
from exabot.play.player import Player
from exabot.play.pointer import Pointer
from exabot.play.tally import Tally
from exabot.play.tracker import Tracker


def play(
    options: Options, screen: Screen, mouse: Mouse, clock: Clock, tally: Tally, listener: Listener
) -> None:
    """Win the games, counting in `tally`, which stays true however the run ends."""
    # Threads only delay work on patches this small, and take a core from the game.
    cv2.setNumThreads(1)
    game = live_game(options.puzzle, options.goal)
    tracker = Tracker(game, screen, clock, listener)
    await_game(tracker, clock, options.wait)
    controls = Controls(Pointer(mouse, clock), tracker, Pace(options.pace), clock)
    Player(game, controls, options, tally, listener).play()
