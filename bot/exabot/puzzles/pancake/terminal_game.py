"""`exabot play pancake`: put shuffled numbers in order by reversing the first few."""

import random

from exabot.terminal.boards import BoardPrinter
from exabot.terminal.console import ask, count, say
from exabot_solver import Pancakes, solve

_SIZE = 9
_FLIPS = {str(flip): flip for flip in range(2, _SIZE + 1)}
_HINT_WORDS = ("h", "hint", "?")
_QUIT_WORDS = ("q", "quit", "exit")
_CHOICES = f"a number from 2 to {_SIZE}, h for a hint, or q to quit"


def play_pancakes(seed: int | None) -> None:
    stack = start = _shuffled(random.Random(seed))
    printer = BoardPrinter()
    say(f"Put the numbers in order, 1 to {_SIZE}, by reversing the first few again and again.")
    say(f"Type {_CHOICES}.\n")
    printer.show(stack)
    flips = 0
    while not stack.won and (flip := _ask_for_flip(stack)):
        stack, flips = stack.apply(flip), flips + 1
        printer.show(stack, flip)

    best = solve(start).moves
    say(f"\n{'Sorted in' if stack.won else 'You gave up after'} {count(flips, 'flip')}.", end=" ")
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
