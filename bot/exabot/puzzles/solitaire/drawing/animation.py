"""A win in motion."""

from exabot.drawing.animation import Animation
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.scene import Scene, carrying
from exabot.puzzles.solitaire.drawing.table import TableArt
from exabot_solver import Solitaire

_SHOWN = layout.PLAY_AREA.grown(40)
_SCALE = 0.6


def animation(board: Solitaire, smooth: bool) -> Animation:
    table = TableArt(round(_SHOWN.width * _SCALE), round(_SHOWN.height * _SCALE), _SHOWN)
    return Animation(
        lambda board: table.draw(Scene.settled(board)),
        lambda *moment: table.draw(carrying(*moment)),
        frames_a_move=9,
        pause_ms=160,
    )
