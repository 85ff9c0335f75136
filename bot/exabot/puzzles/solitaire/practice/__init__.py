"""A playable stand-in for the game, in our own artwork."""
