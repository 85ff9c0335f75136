"""Each puzzle's board at rest, as exabot itself draws it."""

from exabot.puzzles import frontend_of
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Scene


def picture_of(board):
    return frontend_of(board).drawing().draw(board)[0]


def draw_solitaire(board, size=(1920, 1080)):
    """A whole screenshot."""
    return table_art(*size).draw(Scene.settled(board))
