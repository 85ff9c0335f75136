"""The pancake stack as the bot sees it, and as a game in the terminal."""

import random
from collections.abc import Iterator
from typing import Any

from exabot.geometry import Image
from exabot.puzzles.frontend import (
    Drawing,
    Frontend,
)
from exabot.puzzles.pancake.statistics import statistics
from exabot.terminal.console import ask, count, say
from exabot.terminal.tables import HOME, marked
from exabot.vision.observation import Observation
from exabot_solver import Pancakes, solve

_SIZE = 9
_FLIPS = {str(flip): flip for flip in range(2, _SIZE + 1)}
_HINT_WORDS = ("h", "hint", "?")
_QUIT_WORDS = ("q", "quit", "exit")
_CHOICES = f"a number from 2 to {_SIZE}, h for a hint, or q to quit"


class PancakeFrontend(Frontend):
    name, noun = Pancakes.puzzle, "pancake stack"
    statistics = staticmethod(statistics)
    statistics_flags = ("--list",)

    def describe_move(self, board: Pancakes, move: int) -> str:
        return f"flip the top {move}"

    def styles(self, board: Pancakes, move: int | None) -> Iterator[str]:
        for place, (size, wanted) in enumerate(zip(board.stack, sorted(board.stack), strict=True)):
            yield marked(HOME if size == wanted else "", place < (move or 0))

    def read(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.pancake.reader import read_pancakes

        return read_pancakes(image)

    def read_unnamed(self, image: Image) -> Observation[Any]:
        from exabot.puzzles.pancake.reader import refuse_icon

        refuse_icon(image, seen := self.read(image))
        return seen

    def read_fallback(self, image: Image) -> None:
        from exabot.puzzles.pancake.reader import refuse_flush_bars

        refuse_flush_bars(image)

    def drawing(self) -> Drawing:
        from exabot.puzzles.pancake import drawing

        return drawing

    def play_in_terminal(self, seed: int | None) -> None:
        stack = start = _shuffled(random.Random(seed))
        say(f"Put the numbers in order, 1 to {_SIZE}, by reversing the first few again and again.")
        say(f"Type {_CHOICES}.\n")
        self.show(stack)
        flips = 0
        while not stack.won and (flip := _ask_for_flip(stack)):
            stack, flips = stack.apply(flip), flips + 1
            self.show(stack, flip)

        best = solve(start).moves
        say(
            f"\n{'Sorted in' if stack.won else 'You gave up after'} {count(flips, 'flip')}.",
            end=" ",
        )
        if stack.won and flips == len(best):
            say(f"The shortest is {len(best)} too: perfect!")
        else:
            say(f"The shortest is {len(best)}: reverse {', '.join(map(str, best))}.")


def _shuffled(chance: random.Random) -> Pancakes:
    while (stack := Pancakes(chance.sample(range(1, _SIZE + 1), _SIZE))).won:
        pass
    return stack


def _ask_for_flip(stack: Pancakes) -> int | None:
    """The player's next move, or None if they leave."""
    while (answer := ask("Reverse how many? ")) not in (None, *_QUIT_WORDS):
        if answer in _FLIPS:
            return _FLIPS[answer]
        if answer in _HINT_WORDS:
            moves = solve(stack).moves
            say(f"Hint: reverse {moves[0]}. From here it takes {count(len(moves), 'flip')}.")
        else:
            say(f"Please type {_CHOICES}.")
    return None


FRONTEND = PancakeFrontend()
