"""Sliding-tile boards."""
