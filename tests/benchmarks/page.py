"""The size of `solve --html` pages, and the processor time that writing them takes."""

import random
import tempfile
import time
from pathlib import Path

import numpy as np

from exabot.cli.output import save_page
from exabot.cli.sources import GivenBoard
from exabot.geometry import Box
from exabot.vision.observation import Label, Observation
from exabot_solver import Pancakes, Sliding, Solution, solve
from exabot_solver.solitaire.rules import shuffled_deals


def scrambled(side, length):
    """A board, and a plan of that length that undoes the scramble."""
    board, moves = Sliding(np.roll(np.arange(side**2), -1).reshape(side, side)), []
    chance = random.Random(0)
    while len(moves) < length:
        moves.append(chance.choice([move for move in board.legal_moves() if [move] != moves[-1:]]))
        board = board.apply(moves[-1])
    return board, Solution("solved", tuple(reversed(moves)))


def cut_from_noise(board):
    """No picture takes more room than noise."""
    pixels = 1200 // board.width
    noise = np.random.default_rng(0).integers(256, size=(1200, 1200, 3), dtype=np.uint8)
    labels = tuple(
        Label(str(tile), Box(column * pixels, row * pixels, pixels, pixels))
        for row, tiles in enumerate(board.rows)
        for column, tile in enumerate(tiles)
        if tile
    )
    return GivenBoard(board, (noise, Observation(board, Box.of(noise), labels, numbered=False)))


def cases():
    deal = next(shuffled_deals(0))
    yield "a deal", GivenBoard(deal), solve(deal)
    board, plan = scrambled(5, 100)
    yield "5x5, numbered", GivenBoard(board), plan
    yield "5x5, cut from noise", cut_from_noise(board), plan
    board, plan = scrambled(20, 15_000)
    yield "20x20, numbered", GivenBoard(board), plan
    for size in 50, 1000:
        stack = Pancakes(random.Random(0).sample(range(1, size + 1), size))
        yield f"{size:,} pancakes, naive", GivenBoard(stack), solve(stack, method="naive")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "plan.html"
        for name, given, plan in cases():
            started = time.process_time()
            save_page(page, given, plan)
            seconds, megabytes = time.process_time() - started, page.stat().st_size / 1e6
            print(f"{name}: {len(plan.moves):,} moves, {megabytes:.2f} MB, {seconds:.1f} s")
