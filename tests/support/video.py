"""The recording of two real games, and what the rules say about the boards read from it."""

from itertools import count

import cv2

from exabot_solver.solitaire.rules import LOCKED

LONGEST_GAP = 6
"""The most moves that are made while the picture stays too smeared to read."""


def frames(reference_data, numbers=None):
    capture = cv2.VideoCapture(str(reference_data / "recording" / "two-games.mp4"))
    try:
        for number in count():
            if not capture.grab() or (numbers and number > numbers[-1]):
                return
            if numbers is None or number in numbers:
                yield capture.retrieve()[1]
    finally:
        capture.release()


def follows(before, after):
    """Whether a few legal moves lead from one board to the other. Either may be "won"."""
    if before == "won":
        return True
    boards = {before}
    for moves_left in reversed(range(LONGEST_GAP + 1)):
        if any(board.won if after == "won" else board == after for board in boards):
            return True
        boards = {board.apply(move) for board in boards for move in board.legal_moves()}
        # A move changes two piles, which rules out most boards early.
        boards = {board for board in boards if _piles_to_change(board, after) <= 2 * moves_left}
    return False


def _piles_to_change(board, after):
    if after == "won":
        return 2 * (4 - board.piles.count(LOCKED))
    return sum(one != other for one, other in zip(board.piles, after.piles, strict=True))
