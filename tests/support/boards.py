"""Boards as text, for the tests of the text reader and the command line."""

DEAL = """\
r10 r8  b9  r9  d   h   b8  b8  s
b7  h   r9  r7  d   r6  h   b7  s
d   c   c   r10 r6  r8  b10 b6  b6
c   b9  s   h   b10 d   r7  s   c"""

IN_PROGRESS = """\
r6  r10 b10 locked . r10 h  locked b10
d   b7  r9  .      . b9  b9 .      r9
h   .   b8  .      . r8  d  .      b8
h   .   r7  .      . b7  d  .      r7
h   .   b6  .      . r6  d  .      b6
cell: r8"""
