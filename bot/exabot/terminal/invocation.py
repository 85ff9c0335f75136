"""The command as this user starts it, so that advice can be typed just as it is printed."""

import os
import re
import shlex
import sys
from pathlib import Path


def command(arguments: str = "") -> str:
    """What to type to run exabot with these arguments, such as `python start.py doctor`."""
    script = Path(sys.argv[0] if sys.argv else "")
    if launcher := os.environ.get("EXABOT_COMMAND"):
        program = launcher
    elif script.parts[-2:] == ("exabot", "__main__.py"):
        program = f"{_as_typed(Path(sys.executable))} -m exabot"
    else:
        program = _as_typed(script) if script.stem == "exabot" else "exabot"
    return f"{program} {arguments}".strip()


def quoted(word: str) -> str:
    """The word as this system's shells take it whole."""
    if sys.platform == "win32":
        return f'"{word}"' if re.search(r"[\s,;&()'#]", word) else word
    return shlex.quote(word)


def _as_typed(program: Path) -> str:
    """The shortest way to name the program from the current folder."""
    program = program.absolute()
    if program.parent in map(Path, os.get_exec_path()):
        return program.name.removesuffix(".exe")
    if program.is_relative_to(Path.cwd()):
        return quoted(f".{os.sep}{program.relative_to(Path.cwd())}")
    return quoted(str(program))
