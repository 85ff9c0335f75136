import numpy as np
from PIL import Image

from exabot_templates import COUNTER_DIGITS
from templates.draw_counter import draw_counter_digits


def test_the_saved_digits_are_what_the_script_draws():
    with Image.open(COUNTER_DIGITS) as saved:
        difference = np.asarray(saved, int) - np.asarray(draw_counter_digits(), int)
    # Versions of FreeType shade edges a little differently.
    assert np.abs(difference).mean() < 2
