"""A GIF encoder that holds one frame at a time and stores only what changed.

Pillow's own animation writer keeps every frame in memory, so Pillow only compresses each patch,
and the few blocks around the patches are written here, as GIF89a lays them out.
"""

import io
import struct
from collections.abc import Iterable, Sequence

import cv2
import numpy as np
import PIL.Image

from exabot.geometry import Image

_PALETTE_BITS = 6
_COLOURS = 2**_PALETTE_BITS - 1
_UNCHANGED = _COLOURS
"""The palette's last entry is transparent."""

_SCREEN = struct.Struct("<6sHHBxx")
"""Signature, width, height, flags."""
_HAS_PALETTE, _PALETTE_SIZE = 0x80, 0x07
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_CONTROL = struct.Struct("<3sBHBx")
"""Label, flags, hundredths of a second, transparent colour."""
_DRAW_OVER_LAST_FRAME = 0b101
_PLACE = struct.Struct("<cHHHHx")
"""Label, left, top, width, height."""
_TRAILER = b";"


def encode_gif(frames: Iterable[tuple[Image, int]], samples: Sequence[Image]) -> bytes:
    """Loop the pictures, each for its milliseconds, in the colours of the samples."""
    palette = _to_pillow(np.vstack(samples)).quantize(_COLOURS, PIL.Image.Quantize.FASTOCTREE)
    blocks = [_header(palette, samples[0]), _LOOP_FOR_EVER]
    shown = np.full(samples[0].shape[:2], _UNCHANGED, np.uint8)
    for picture, milliseconds in frames:
        indexed = _to_pillow(picture).quantize(palette=palette, dither=PIL.Image.Dither.NONE)
        wanted = np.asarray(indexed)
        blocks.append(_update(shown, wanted, milliseconds))
        shown = wanted
    return b"".join([*blocks, _TRAILER])


def _header(palette: PIL.Image.Image, sample: Image) -> bytes:
    height, width = sample.shape[:2]
    colours = bytes(palette.getpalette() or ()).ljust(3 * 2**_PALETTE_BITS, b"\0")
    return _SCREEN.pack(b"GIF89a", width, height, _HAS_PALETTE | _PALETTE_BITS - 1) + colours


def _update(shown: Image, wanted: Image, milliseconds: int) -> bytes:
    changed = wanted != shown
    left, top, width, height = cv2.boundingRect(changed.view(np.uint8))
    width, height = max(1, width), max(1, height)
    part = np.s_[top : top + height, left : left + width]
    return (
        _CONTROL.pack(b"!\xf9\x04", _DRAW_OVER_LAST_FRAME, milliseconds // 10, _UNCHANGED)
        + _PLACE.pack(b",", left, top, width, height)
        + _compressed(np.where(changed[part], wanted[part], np.uint8(_UNCHANGED)))
    )


def _compressed(indices: Image) -> bytes:
    """The pixel data of a still GIF: all that follows its screen, palette and place."""
    file = io.BytesIO()
    PIL.Image.fromarray(indices).save(file, "GIF", optimize=False, interlace=False)
    still = file.getvalue()
    *_, flags = _SCREEN.unpack_from(still)
    palette_bytes = 3 * 2 ** ((flags & _PALETTE_SIZE) + 1)
    return still[_SCREEN.size + palette_bytes + _PLACE.size : -len(_TRAILER)]


def _to_pillow(picture: Image) -> PIL.Image.Image:
    return PIL.Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
