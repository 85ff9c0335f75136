"""Picture files in and out. Pillow decodes, because it tells the size first and is silent."""

import io
import os
import stat
import struct
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import numpy as np
import PIL.Image
from PIL import ImageFilter, ImageOps
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from exabot.geometry import Image
from exabot.terminal.files import FORMAT_NAMES, SIGNATURE_BYTES, open_input, picture_format
from exabot_solver.errors import InputError

MOST_PIXELS = 140_000_000
"""Four 8K monitors have 133 million."""
MOST_PICTURE_BYTES = 600_000_000

_DECODERS: dict[str, Callable[[BinaryIO], PIL.Image.Image]] = {
    "PNG": PngImageFile,
    "JPEG": JpegImageFile,
    "BMP": BmpImageFile,
    "WebP": WebPImageFile,
    "GIF": GifImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)
_BACKDROP_GREYS = (255, 0, 128)
_LEAST_CONTRAST = 48


def load_picture(path: str | os.PathLike[str]) -> Image:
    """Read a picture file, or an animation's first frame, upright and opaque.

    Raises `InputError`.
    """
    with open_input(Path(path)) as file:
        return read_picture(file, str(path))


def decode_picture(data: bytes, name: str = "the picture") -> Image:
    """Like `load_picture`, for the bytes of a file."""
    return read_picture(io.BytesIO(data), name)


def read_picture(file: BinaryIO, name: str, start: bytes = b"") -> Image:
    """Like `load_picture`, for an open file or pipe from which `start` has been read already."""
    start = start or file.read(SIGNATURE_BYTES)
    if not start:
        raise InputError(f"{name} is empty")
    if not (kind := picture_format(start)):
        raise InputError(f"{name} is not a {FORMAT_NAMES} picture")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(_DECODERS[kind](_rewound(file, start, name)), name)
    except InputError:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise InputError(f"{name} is too large: the limit is {MOST_PIXELS:,} pixels") from error
    except _DAMAGE as error:
        raise InputError(f"{name} is a cut-off or damaged {kind} picture") from error


def encode_picture(image: Image, kind: str) -> bytes:
    """The bytes of a file in one of the formats that can be read."""
    file = io.BytesIO()
    PIL.Image.fromarray(image[..., 2::-1]).save(file, kind, quality=95)
    return file.getvalue()


def _rewound(file: BinaryIO, start: bytes, name: str) -> BinaryIO:
    """The file from its first byte, once it is known not to be too long."""
    if not _can_rewind(file, len(start)):
        pipe, file = file, io.BytesIO()
        file.write(start)
        while file.tell() <= MOST_PICTURE_BYTES and (chunk := pipe.read(io.DEFAULT_BUFFER_SIZE)):
            file.write(chunk)
    if file.seek(0, os.SEEK_END) > MOST_PICTURE_BYTES:
        raise InputError(f"{name} is too large: the limit is {MOST_PICTURE_BYTES:,} bytes")
    file.seek(0)
    return file


def _can_rewind(file: BinaryIO, bytes_read: int) -> bool:
    """Whether the picture starts a real file. On Windows a pipe claims to be seekable too."""
    try:
        ordinary = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except io.UnsupportedOperation:
        ordinary = file.seekable()
    return ordinary and file.tell() == bytes_read


def _decode(picture: PIL.Image.Image, name: str) -> Image:
    if picture.width * picture.height > MOST_PIXELS:
        raise InputError(
            f"{name} is too large: it has {picture.width:,} x {picture.height:,} pixels, "
            f"and the limit is {MOST_PIXELS:,} in all"
        )
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey where it should scale it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = _flatten(picture.convert("RGBA"))
    return np.ascontiguousarray(np.asarray(picture.convert("RGB"))[..., ::-1])


def _flatten(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Lay the picture on white, black or grey: whichever hides least of its outline."""
    alpha = picture.getchannel("A")
    # Screen captures often carry an alpha channel that was never filled in.
    if not alpha.getbbox():
        return picture
    outline = alpha.point([0] * 128 + [255] * 128).filter(ImageFilter.FIND_EDGES)
    counts = picture.convert("L").histogram(outline)

    def hidden_by(grey: int) -> int:
        return sum(counts[max(0, grey - _LEAST_CONTRAST) : grey + _LEAST_CONTRAST])

    backdrop = PIL.Image.new("RGB", picture.size, (min(_BACKDROP_GREYS, key=hidden_by),) * 3)
    backdrop.paste(picture, mask=alpha)
    return backdrop
