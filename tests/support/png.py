"""PNG files that no library would write for us."""

import struct
import zlib


def blank_png(width, height, rows=None):
    """A black grey-scale picture, of which only the first `rows` rows are there if given."""
    squeezer = zlib.compressobj(1)
    row = bytes(1 + width)
    pixels = b"".join(squeezer.compress(row) for _ in range(height if rows is None else rows))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0),
        b"IDAT" + pixels + squeezer.flush(),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
