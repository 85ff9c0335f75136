import numpy as np
from PIL import Image

from templates.draw_digits import SHEET, draw_sheet


def test_the_sheet_is_what_the_script_draws():
    with Image.open(SHEET) as saved:
        difference = np.asarray(saved, int) - np.asarray(draw_sheet(), int)
    # Versions of FreeType shade edges a little differently.
    assert np.abs(difference).mean() < 2
