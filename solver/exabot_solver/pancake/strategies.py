"""To be deleted once the bot imports from `pancake.solving`."""

from exabot_solver.pancake.solving import STRATEGIES

__all__ = ["STRATEGIES"]
