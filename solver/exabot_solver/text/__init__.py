"""The one reader of boards as people type and save them."""

from exabot_solver.text.reader import parse_batch, parse_board

__all__ = ["parse_batch", "parse_board"]
