"""Puzzle rules and the search core that solves them."""
