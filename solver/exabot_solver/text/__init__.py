"""Text as people type and save it: its lines and words, its readings, and its columns.

Nothing here knows a puzzle.
"""
