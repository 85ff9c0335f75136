"""Keeps an invisible X window above Wine's, until the display closes.

X reports each move of the pointer back to Wine a little late, so that the pointer seems to jump to
where it was before. This window takes those reports instead.
"""

import time

from Xlib import X
from Xlib.display import Display

display = Display()
screen = display.screen()
size = screen.width_in_pixels, screen.height_in_pixels
shield = screen.root.create_window(0, 0, *size, 0, 0, X.InputOnly, override_redirect=True)
shield.map()
while True:
    shield.configure(stack_mode=X.Above)
    display.sync()
    time.sleep(0.1)
