import numpy as np
import pytest

from exabot.drawing.annotation import annotate
from exabot.drawing.sprite import slices_of
from exabot.shapes import Box, Transform
from exabot.vision.observation import Label, Observation, WinBanner
from exabot_solver import Pancakes

AREA, STRIP = Box(20, 20, 360, 160), Box(100, 80, 120, 30)
MARK = Box(105, 85, 24, 19)


def marked(reading, scale=1.0, channels=3):
    picture = np.zeros((round(200 * scale), round(400 * scale), channels), np.uint8)
    annotated = annotate(picture, reading)
    assert not picture.any()
    assert annotated.shape == (*picture.shape[:2], 3)
    return annotated


@pytest.mark.parametrize("scale", [0.6, 1, 3])
@pytest.mark.parametrize("text", ["r10", "locked"])
def test_a_label_is_written_clear_of_the_corner_mark(scale, text):
    area, strip, mark = map(Transform.uniform(scale).box, (AREA, STRIP, MARK))
    picture = marked(Observation(Pancakes([1]), area, (Label(text, strip),)), scale)
    assert not picture[slices_of(mark)].any()
    assert (picture[slices_of(strip)] > 240).all(axis=2).any()


def test_a_win_is_titled_differently_from_a_board():
    assert not np.array_equal(
        marked(Observation(WinBanner("solitaire"), AREA)), marked(Observation(Pancakes([1]), AREA))
    )


def test_a_capture_with_four_channels_and_an_area_beyond_its_edges_is_titled():
    assert marked(Observation(WinBanner("solitaire"), AREA.grown(100)), channels=4)[:10, :10].any()
