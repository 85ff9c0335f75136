"""The command as this user starts it, so that advice can be typed just as it is printed."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

_NAME = "exabot"
_VARIABLE = "EXABOT_COMMAND"
"""Set by whatever starts exabot on the user's behalf, to what the user typed."""


def command(arguments: str = "") -> str:
    """What to type to run exabot with these arguments, such as `python start.py doctor`."""
    return f"{os.environ.get(_VARIABLE) or _program()} {arguments}".strip()


def quoted(word: str) -> str:
    """The word as this system's shells take it whole."""
    if sys.platform == "win32":
        return f'"{word}"' if re.search(r"[\s,;&()'#]", word) else word
    return shlex.quote(word)


def _program() -> str:
    if getattr(sys, "frozen", False):
        return _as_typed(Path(sys.executable))
    script = Path(sys.argv[0] if sys.argv else "")
    if script.parts[-2:] == (_NAME, "__main__.py"):
        return f"{_runner()}{_python()} -m {_NAME}"
    if script.stem != _NAME:
        return _NAME  # It is a library in some other program.
    if runner := _runner():
        return runner + _NAME
    # Windows scripts drop the suffix from their own name.
    return _as_typed(script.with_suffix(".exe") if sys.platform == "win32" else script)


def _runner() -> str:
    """The tool, if any, that puts exabot on the PATH for one command only."""
    folders = [part.lower() for part in Path(sys.prefix).parts]
    if any(folder.startswith("archive-v") for folder in folders[-2:]):
        return f"uvx {_source('--from')}"
    if "pipx" in folders and "venvs" not in folders:
        return f"pipx run {_source('--spec')}"
    return "uv run " if "UV_RUN_RECURSION_DEPTH" in os.environ else ""


def _source(flag: str) -> str:
    """The flag that tells a runner where this copy came from, unless that was an index."""
    from importlib.metadata import distribution

    origin = json.loads(distribution(_NAME).read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return ""
    system = f"{origin['vcs_info']['vcs']}+" if "vcs_info" in origin else ""
    return f"{flag} {quoted(system + origin['url'])} "


def _python() -> str:
    python = Path(sys.executable)
    # Windows installs the `py` launcher on the PATH, and by default not Python itself.
    outside_environment = sys.prefix == sys.base_prefix
    if sys.platform == "win32" and outside_environment and not _on_path(python):
        return "py" if shutil.which("py") else _as_typed(python)
    return _as_typed(python)


def _as_typed(program: Path) -> str:
    """The shortest way to name the program from the current folder."""
    program = program.absolute()
    if _on_path(program):
        return program.name.removesuffix(".exe")
    if program.is_relative_to(Path.cwd()):
        return quoted(f".{os.sep}{program.relative_to(Path.cwd())}")
    return quoted(str(program))


def _on_path(program: Path) -> bool:
    # Not `shutil.which`: on Windows it also tries the current folder, which PowerShell does not.
    found = (Path(folder, program.name) for folder in os.get_exec_path())
    first = next(filter(os.path.isfile, found), None)
    return first is not None and (
        first.parent.resolve() == program.parent.resolve() or first.resolve() == program
    )
