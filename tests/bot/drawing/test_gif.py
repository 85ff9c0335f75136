import cv2
import numpy as np
import pytest

from exabot.drawing.gif import encode_gif


@pytest.mark.skipif(not hasattr(cv2, "IMWRITE_GIF_LOOP"), reason="this OpenCV reads no GIFs")
def test_a_decoder_other_than_pillow_shows_the_same_frames(tmp_path):
    colours = np.array([(0, 0, 0), (255, 0, 0), (0, 255, 0), (255, 255, 255)], np.uint8)
    first = colours[np.random.default_rng(0).integers(len(colours), size=(90, 300))]
    second = first.copy()
    second[40:70, 270:] = colours[1]
    path = tmp_path / "two.gif"
    path.write_bytes(encode_gif([(first, 100), (second, 2000)], [first]))
    _, animation = cv2.imreadanimation(str(path))
    assert list(animation.durations) == [100, 2000]
    np.testing.assert_equal([frame[..., :3] for frame in animation.frames], [first, second])
