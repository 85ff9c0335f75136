"""A report is sent to strangers, so the user's name and other windows are taken out of it."""

import getpass
import os
import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Image
from exabot.play.devices import Frame
from exabot.reports.format import FrameReading


def own_pixels(frame: Frame, reading: FrameReading, *, is_asked_for: bool) -> Image | None:
    """The picture with all but the board's window black, or None if none of it may be kept.

    It is the frame's own array if there was nothing to hide.
    """
    if isinstance(reading, NotFoundError):
        # The same window may now show something else, as a browser does.
        return None
    if frame.foreign is not None:
        picture = frame.image.copy() if frame.foreign else frame.image
        for box in frame.foreign:
            picture[frame.to_desktop.inverse.box(box).widened.slices] = 0
        return picture
    if isinstance(reading, UnreadableError):
        return None
    # Cards are read by their corners, and a window may lie on all the rest of the table.
    read = [label.box for label in reading.labels]
    if is_asked_for or sum(box.area for box in read) > reading.area.area / 2:
        read = [reading.area]
    picture = np.zeros_like(frame.image)
    for part in (box.widened.slices for box in read):
        picture[part] = frame.image[part]
    return picture if read else None


def anonymous(text: str) -> str:
    """The text with `~` for the home folder, and `<user>` for the user's name."""
    names = {os.environ.get("USERNAME", "")}
    # An account need have neither a name nor a home.
    with suppress(OSError, KeyError, ImportError):
        names.add(getpass.getuser())
    with suppress(RuntimeError):
        home = Path.home()
        names.add(home.name)
        if home.name:
            # A path may come with either slash, or doubled ones where Python has quoted it.
            folders = map(re.escape, re.split(r"[\\/]", str(home)))
            text = re.sub(r"[\\/]{1,2}".join(folders) + r"(?!\w)", "~", text, flags=re.IGNORECASE)
    for name in sorted(filter(None, names), key=len, reverse=True):
        as_word = rf"(?<![^\W_])(?<!<){re.escape(name)}(?![^\W_])"
        text = re.sub(as_word, "<user>", text, flags=re.IGNORECASE)
    return text
