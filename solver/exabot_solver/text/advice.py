"""Advice that messages give in a library's terms, and that a command line puts in its own."""

import re

AS_BATCH = "for one board a line, read each line on its own"
CHOICE = re.compile(r'puzzle="(\w+)"')
"""Finds what `choose` wrote."""


def choose(puzzle: str) -> str:
    return f'puzzle="{puzzle}"'


NO_GRID = f"one number a line is no grid; for a stack, add {choose('pancake')}; {AS_BATCH}"
