"""Pancake stacks."""
