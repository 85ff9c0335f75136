"""`exabot play`: a puzzle as a game in the terminal."""

from exabot.cli.exits import ExitCode
from exabot.cli.options import Debug, PuzzleArgument, Seed, examples
from exabot.puzzles import frontend_named

EXAMPLES = examples("play pancake", "play pancake --seed 7")


def play(puzzle: PuzzleArgument, seed: Seed = None, debug: Debug = False) -> int:
    """Play the number-reversal game in the terminal."""
    frontend_named(puzzle).play_in_terminal(seed)
    return ExitCode.DONE
