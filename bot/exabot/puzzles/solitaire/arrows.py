"""Where a move lies in a picture of the table."""

from typing import Any

from exabot.geometry import Image, Point, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.drawing.table import close_up
from exabot.vision.observation import Observation
from exabot_solver import CardMove, Solitaire


def draw(board: Solitaire) -> tuple[Image, Observation[Any]]:
    table = close_up()
    return table.draw(Scene.settled(board)), Observation(board, table.view.box(layout.PLAY_AREA))


def arrow(observation: Observation[Solitaire], move: CardMove) -> tuple[Point, Point]:
    """From the card to pick up, to the middle of the card or the slot to drop it on."""
    piles = observation.board.piles
    picked = layout.grip(move.source, len(piles[move.source]) - len(move.cards))
    target = layout.card_box(move.target, max(0, len(piles[move.target]) - 1))
    to_picture = Transform.between(layout.PLAY_AREA, observation.area)
    return to_picture.point(picked), to_picture.point(target.centre)
