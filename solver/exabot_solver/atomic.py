"""Writing a file so that no reader ever sees half of it."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Put `data` at `path` in one step, or raise `OSError` and leave what was there."""
    # Not `tempfile`, whose files only their owner may read.
    draft = path.parent / f".exabot-{secrets.token_hex(8)}.tmp"
    file = draft.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
