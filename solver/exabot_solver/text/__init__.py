"""The one reader of boards as people type and save them."""

from exabot_solver.text.decoding import MOST_TEXT_BYTES
from exabot_solver.text.reader import ParsedBoard, parse_batch, parse_board

__all__ = ["MOST_TEXT_BYTES", "ParsedBoard", "parse_batch", "parse_board"]
