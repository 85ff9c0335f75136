"""Pancake stacks, sorted by flipping the top few."""
