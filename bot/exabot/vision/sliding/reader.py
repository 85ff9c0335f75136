"""Finds the sliding board in a picture."""

from exabot.errors import NotFoundError, UnreadableError
from exabot.shapes import Image
from exabot.vision.reading import Reading
from exabot.vision.sliding.board import read_board
from exabot.vision.sliding.lattice import find_lattices
from exabot.vision.sliding.words import find_words
from exabot_solver.sliding.rules import Sliding


def read_sliding(image: Image) -> Reading[Sliding]:
    """The board, with the grid as its area and each tile's cell as a label."""
    refusals = []
    for words in find_words(image):
        readings = []
        for lattice in find_lattices(words):
            try:
                if reading := read_board(image, lattice):
                    readings.append(reading)
            except UnreadableError as refusal:
                refusals.append(refusal)
        if readings:
            return max(readings, key=lambda reading: reading.area.area)
    if refusals:
        raise refusals[0]
    raise NotFoundError("no grid of numbered tiles is in the picture")
