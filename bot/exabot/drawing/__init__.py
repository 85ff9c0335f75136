"""From a board to a picture."""
