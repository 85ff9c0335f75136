"""A win in motion."""

from exabot.drawing.animation import Animation
from exabot.puzzles.solitaire.drawing.scene import Scene, carrying
from exabot.puzzles.solitaire.drawing.table import close_up
from exabot_solver import Solitaire

_SCALE = 0.6


def animation(board: Solitaire, smooth: bool) -> Animation:
    table = close_up(_SCALE)
    return Animation(
        lambda board: table.draw(Scene.settled(board)),
        lambda *moment: table.draw(carrying(*moment)),
        frames_a_move=9,
        pause_ms=160,
    )
