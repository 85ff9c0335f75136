"""From bytes to text, whichever way an editor or a shell saved it."""

import codecs
import io
from collections.abc import Iterator

from exabot_solver.errors import InputError

MOST_TEXT_BYTES = 1_000_000
"""For one board, or one line of a batch. The largest boards take a few thousand."""
UNDECODED = "\N{REPLACEMENT CHARACTER}"
"""Stands for bytes in some legacy code page, which do no harm in a title or a comment."""

# UTF-32 goes first, because one of its marks starts with one of UTF-16's.
_MARKED_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAMPLE_BYTES = 256


def decode(text: str | bytes) -> str:
    if len(text) > MOST_TEXT_BYTES:
        raise InputError(f"the text is too long: a board takes at most {MOST_TEXT_BYTES:,} bytes")
    return text if isinstance(text, str) else text.decode(_encoding(text), "replace")


def stream_lines(file: io.BufferedReader) -> Iterator[str]:
    """Each line as it arrives. One that is too long is cut just above the limit."""
    text = io.TextIOWrapper(file, _encoding(file.peek(_SAMPLE_BYTES)), "replace")
    try:
        while line := text.readline(MOST_TEXT_BYTES + 1):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(MOST_TEXT_BYTES)
    finally:
        # The file is the caller's to close.
        if not file.closed:
            text.detach()


def _encoding(data: bytes) -> str:
    start = data[:_SAMPLE_BYTES]
    for encoding in _MARKED_ENCODINGS:
        if start.startswith(codecs.BOM_UTF8.decode().encode(encoding)):
            return encoding
    if b"\0" not in start:
        return "utf-8"
    # Unmarked UTF-16 has a zero beside each Latin letter, always on the same side.
    encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    if "\0" in start.decode(encoding, "replace") or start.count(0) < len(start) / 8:
        raise InputError("this is not a text file")
    return encoding
