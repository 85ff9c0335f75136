"""Sliding-tile boards, such as the 15-puzzle."""
