"""A report is sent to strangers, so the user's name is taken out of it."""

import getpass
import os
import re
from contextlib import suppress
from pathlib import Path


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
