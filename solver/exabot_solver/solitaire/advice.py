"""To be deleted once the bot imports from `solitaire.solving`."""

from exabot_solver.solitaire.solving import Advice, advise

__all__ = ["Advice", "advise"]
