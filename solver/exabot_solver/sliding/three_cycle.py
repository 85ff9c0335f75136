"""To be deleted once the bot imports from `sliding.constructions`."""

from exabot_solver.sliding.constructions import three_cycle_groups

__all__ = ["three_cycle_groups"]
