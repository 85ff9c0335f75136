"""The size of the Windows download, and its start-up against the installed command's.

.ci/wine python start.py download
.ci/wine .venv/Scripts/python.exe -m tests.benchmarks.download
"""

import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

PROJECT = Path(__file__).parents[2]
ARCHIVE = PROJECT / "dist" / "exabot-windows.zip"
INSTALLED = Path(sys.executable).with_name("exabot.exe")
COMMANDS = [
    ["--help"],
    ["solve", "3 1 2"],
    ["recognize", PROJECT / "fixtures" / "solitaire" / "deal-1920x1080.png"],
]
ROUNDS = 5


def seconds(program, arguments):
    started = time.perf_counter()
    subprocess.run([program, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(ARCHIVE) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        print(f"{ARCHIVE.stat().st_size / 1e6:.1f} MB zipped, {unpacked / 1e6:.1f} MB unpacked")
        archive.extractall(folder)
        programs = Path(folder, "exabot", "exabot.exe"), INSTALLED
        for arguments in COMMANDS:
            rounds = [[seconds(program, arguments) for program in programs] for _ in range(ROUNDS)]
            download, installed = map(median, zip(*rounds, strict=True))
            print(
                f"{arguments[0]:10} download {download:.2f} s, installed {installed:.2f} s: "
                f"{download / installed:.2f} times"
            )


if __name__ == "__main__":
    main()
