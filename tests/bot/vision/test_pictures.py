import io
import os

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exabot.vision import pictures
from exabot.vision.pictures import decode_picture, encode_picture, load_picture, read_picture
from exabot_solver import InputError
from tests.support.png import blank_png

FORMATS = ["PNG", "JPEG", "BMP", "WebP", "GIF"]
ORANGE = (10, 120, 240)


def sample():
    image = np.full((32, 48, 3), 255, np.uint8)
    image[:16, :16] = ORANGE
    return image


def as_png(pixels):
    return cv2.imencode(".png", pixels)[1].tobytes()


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_told_by_content_under_any_name(kind, tmp_path):
    path = tmp_path / "снимок экрана 图 [1].dat"
    path.write_bytes(encode_picture(sample(), kind))
    image = load_picture(path)
    assert image.shape == sample().shape
    assert np.allclose(image[4, 4], ORANGE, atol=4)


@pytest.mark.parametrize("channels", [[0], [0, 1, 2]])
@pytest.mark.parametrize(("depth", "scale"), [(np.uint8, 1), (np.uint16, 257)])
def test_grey_and_sixteen_bits_keep_their_tones(channels, depth, scale):
    pixels = sample()[..., channels]
    assert (decode_picture(as_png(pixels.astype(depth) * scale)) == pixels).all()


@pytest.mark.parametrize("greys", [[0], [255], [0, 255]])
def test_shapes_on_transparency_stand_out(greys):
    pixels = np.zeros((20, 40, 4), np.uint8)
    for place, grey in enumerate(greys):
        pixels[5:15, 5 + 20 * place : 15 + 20 * place] = (grey, grey, grey, 255)
    image = decode_picture(as_png(pixels)).astype(int)
    for place, grey in enumerate(greys):
        assert image[10, 10 + 20 * place, 0] == grey
        assert abs(image[0, 0, 0] - grey) > 100


@pytest.mark.parametrize("alpha", [0, 255])
def test_an_unused_alpha_channel_changes_nothing(alpha):
    pixels = np.dstack([sample(), np.full((32, 48), alpha, np.uint8)])
    assert (decode_picture(as_png(pixels)) == sample()).all()


def test_an_animation_gives_its_first_frame():
    first, second = (PIL.Image.fromarray(image[..., ::-1]) for image in (sample(), 255 - sample()))
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=[second])
    assert (decode_picture(file.getvalue()) == sample()).all()


def test_a_pipe_that_claims_to_be_seekable_is_read_through():
    class WindowsPipe(io.BufferedReader):
        def seekable(self):
            return True

    source, sink = os.pipe()
    os.write(sink, as_png(sample()))
    os.close(sink)
    with WindowsPipe(io.FileIO(source)) as pipe:
        assert (read_picture(pipe, "standard input") == sample()).all()


def test_a_photo_is_turned_upright():
    exif, file = PIL.Image.Exif(), io.BytesIO()
    orientation, turn_clockwise = 0x0112, 6
    exif[orientation] = turn_clockwise
    PIL.Image.fromarray(np.rot90(sample()[..., ::-1])).save(file, "JPEG", exif=exif)
    image = decode_picture(file.getvalue())
    assert image.shape == sample().shape
    assert np.allclose(image[4, 4], ORANGE, atol=8)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_a_cut_off_picture_is_named_and_no_decoder_speaks(kind, share, capfd):
    data = encode_picture(sample(), kind)
    with pytest.raises(InputError, match=f"shot is a cut-off or damaged {kind}"):
        decode_picture(data[: int(share * len(data))], "shot")
    assert capfd.readouterr() == ("", "")


@given(st.sampled_from(FORMATS), st.integers(0, 120), st.binary(min_size=1, max_size=1))
def test_damage_gives_a_picture_or_a_clear_error(kind, place, byte):
    data = encode_picture(sample(), kind)
    try:
        image = decode_picture(data[:place] + byte + data[place + 1 :], "shot")
    except InputError as error:
        message = str(error)
    else:
        assert image.shape[2] == 3
        return
    assert message.startswith("shot is")


def test_what_is_no_picture_is_named(tmp_path):
    (tmp_path / "empty.png").touch()
    (tmp_path / "words.png").write_text("BMW is no bitmap, however it starts")
    faults = {"empty.png": "is empty", "words.png": "not a PNG", "no.png": "no such", "": "folder"}
    for name, fault in faults.items():
        with pytest.raises(InputError, match=fault):
            load_picture(tmp_path / name)


def test_too_many_pixels_are_refused_from_the_header():
    with pytest.raises(InputError, match="30,000 x 30,000 pixels"):
        decode_picture(blank_png(30_000, 30_000, rows=1))


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PICTURE_BYTES", 1000)
    with pytest.raises(InputError, match="the limit is 1,000 bytes"):
        decode_picture(encode_picture(sample(), "BMP"))
