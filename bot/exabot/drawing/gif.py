"""Animated GIFs, made one frame at a time: Pillow's `save` would hold them all in memory."""

from collections.abc import Iterable, Sequence

import numpy as np
import PIL.Image
from PIL.GifImagePlugin import getdata, getheader

from exabot.geometry import Image

_COLOURS = 63
_UNCHANGED = _COLOURS
"""The palette's last entry is transparent."""
_DRAW_OVER_LAST_FRAME = 1
_TRAILER = b";"


def encode_gif(frames: Iterable[tuple[Image, int]], samples: Sequence[Image]) -> bytes:
    """Loop the pictures, each for its milliseconds, in the colours of the samples."""
    palette = _to_pillow(np.vstack(samples)).quantize(_COLOURS, PIL.Image.Quantize.FASTOCTREE)
    shown = np.full(samples[0].shape[:2], _UNCHANGED, np.uint8)
    screen = PIL.Image.fromarray(shown)
    screen.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (_COLOURS + 1), b"\0"))
    blocks, _ = getheader(screen, info={"loop": 0})
    for picture, milliseconds in frames:
        indexed = _to_pillow(picture).quantize(palette=palette, dither=PIL.Image.Dither.NONE)
        wanted = np.asarray(indexed)
        blocks += _update(shown, wanted, milliseconds)
        shown = wanted
    return b"".join([*blocks, _TRAILER])


def _update(shown: Image, wanted: Image, milliseconds: int) -> list[bytes]:
    """A frame that holds only what has changed."""
    changed = wanted != shown
    left, top, right, bottom = PIL.Image.fromarray(changed.view(np.uint8)).getbbox() or (0, 0, 1, 1)
    part = np.s_[top:bottom, left:right]
    return getdata(
        PIL.Image.fromarray(np.where(changed[part], wanted[part], np.uint8(_UNCHANGED))),
        (left, top),
        duration=milliseconds,
        transparency=_UNCHANGED,
        disposal=_DRAW_OVER_LAST_FRAME,
    )


def _to_pillow(picture: Image) -> PIL.Image.Image:
    return PIL.Image.frombytes("RGB", picture.shape[1::-1], picture.tobytes(), "raw", "BGR")
