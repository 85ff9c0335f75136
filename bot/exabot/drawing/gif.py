"""A GIF encoder that holds one frame at a time and stores only what changed."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
import PIL.Image
from PIL import GifImagePlugin

from exabot.shapes import Image

_COLOURS = 63
_UNCHANGED = _COLOURS
"""The palette's last entry is transparent."""
_KEEP_FRAME = 1
_FOR_EVER = 0
_TRAILER = b";"


def encode_gif(frames: Iterable[tuple[Image, int]], samples: Sequence[Image]) -> bytes:
    """Loop the pictures, each for its milliseconds, in the colours of the samples."""
    palette = _to_pillow(np.vstack(samples)).quantize(_COLOURS, PIL.Image.Quantize.FASTOCTREE)
    chunks = _header(palette, samples[0])
    shown = np.full(samples[0].shape[:2], _UNCHANGED, np.uint8)
    for picture, milliseconds in frames:
        indexed = _to_pillow(picture).quantize(palette=palette, dither=PIL.Image.Dither.NONE)
        wanted = np.asarray(indexed)
        chunks += _update(shown, wanted, milliseconds)
        shown = wanted
    return b"".join([*chunks, _TRAILER])


def _header(palette: PIL.Image.Image, sample: Image) -> list[bytes]:
    screen = PIL.Image.new("P", (sample.shape[1], sample.shape[0]))
    screen.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (_COLOURS + 1), b"\0"))
    header, _ = GifImagePlugin.getheader(screen, info={"loop": _FOR_EVER})
    return header


def _update(shown: Image, wanted: Image, milliseconds: int) -> list[bytes]:
    changed = wanted != shown
    left, top, width, height = cv2.boundingRect(changed.view(np.uint8))
    part = np.s_[top : top + max(1, height), left : left + max(1, width)]
    patch = PIL.Image.fromarray(np.where(changed[part], wanted[part], np.uint8(_UNCHANGED)))
    return GifImagePlugin.getdata(
        patch, (left, top), duration=milliseconds, transparency=_UNCHANGED, disposal=_KEEP_FRAME
    )


def _to_pillow(picture: Image) -> PIL.Image.Image:
    return PIL.Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
