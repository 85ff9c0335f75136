"""The table and its cards, in our own artwork."""
