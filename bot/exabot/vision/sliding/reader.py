"""Finds the sliding board in a picture."""

import heapq

from exabot.errors import NotFoundError, UnreadableError
from exabot.shapes import Image
from exabot.vision.choice import the_one_meant
from exabot.vision.reading import Reading
from exabot.vision.sliding.board import read_board
from exabot.vision.sliding.lattice import find_lattices
from exabot.vision.sliding.words import find_words
from exabot_solver.sliding.rules import Sliding

_MOST_LATTICES = 10
"""Of one look at the picture, only this many are read; the fullest."""
_PATIENCE = 250
"""After this many words, a board that was refused gets no further look."""


def read_sliding(image: Image) -> Reading[Sliding]:
    """The board, with the grid as its area and each tile's cell as a label."""
    refusals = []
    words_read = 0
    for words in find_words(image):
        readings = []
        for lattice in heapq.nlargest(_MOST_LATTICES, find_lattices(words), key=len):
            words_read += len(lattice)
            try:
                if reading := read_board(image, lattice):
                    readings.append(reading)
            except UnreadableError as refusal:
                refusals.append(refusal)
        if readings:
            return the_one_meant(readings)
        if refusals and words_read > _PATIENCE:
            break
    if refusals:
        raise refusals[0]
    raise NotFoundError("no grid of numbered tiles is in the picture")
