"""Text as people type and save it: its lines and words, its readings, and batches of boards.

Nothing here knows a puzzle.
"""
