"""From bytes to text, whichever way an editor or a shell saved it."""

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


class NotTextError(InputError):
    """The bytes are not text in any encoding."""


def decode(text: str | bytes) -> str:
    if len(text) > MOST_TEXT_BYTES:
        raise InputError(f"the text is too long: a board takes at most {MOST_TEXT_BYTES:,} bytes")
    decoded = text if isinstance(text, str) else text.decode(_encoding(text), "replace")
    if "\0" in decoded:
        raise NotTextError("this is binary data, not text")
    return decoded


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
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    # Unmarked UTF-16 has a zero beside each Latin letter, always on the same side.
    before, after = start[::2].count(0), start[1::2].count(0)
    if abs(before - after) >= len(start) / 4 > 0:
        return "utf-16-le" if after > before else "utf-16-be"
    return "utf-8"
