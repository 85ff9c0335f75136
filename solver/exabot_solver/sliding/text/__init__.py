"""Sliding boards as people write them. `rows` puts the forms in the other modules together."""
