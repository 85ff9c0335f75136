"""Builds dist/exabot-windows.zip, which needs nothing installed: `py start.py download`."""

import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

from download.licences import licences

HERE = Path(__file__).parent
ARCHIVE = HERE.parent / "dist" / "exabot-windows.zip"


def build(scratch: Path) -> None:
    options = [f"--distpath={scratch}", f"--workpath={scratch / 'work'}", "--log-level=ERROR"]
    PyInstaller.__main__.run([str(HERE / "exabot.spec"), *options])
    folder = scratch / "exabot"
    shutil.copy(HERE / "README.txt", folder)
    for name, text in licences(folder / "_internal"):
        file = folder / "licences" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text)
    shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", scratch, folder.name)


def main() -> None:
    if sys.platform != "win32":
        sys.exit("This needs Windows Python. On Linux, run: .ci/wine python start.py download")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        build(Path(scratch))
    print(f"Built {ARCHIVE}: {ARCHIVE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
