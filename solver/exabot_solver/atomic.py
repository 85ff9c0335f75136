"""Writing a file so that no reader ever sees half of it."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Put `data` at `path` in one step, or raise `OSError` and leave what was there.

    A file that is replaced keeps its mode.
    """
    # Not `tempfile`, whose files only their owner may read.
    draft = path.parent / f".exabot-{secrets.token_hex(8)}.tmp"
    file = draft.open("xb")
    try:
        with file:
            with suppress(OSError):  # There may be no file yet, or a disk that knows no modes.
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
