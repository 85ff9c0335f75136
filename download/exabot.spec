# PyInstaller's recipe. A folder, because a single file would unpack itself at every start.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

UNUSED_MODULES = [
    *("mouseinfo", "pymsgbox", "pyscreeze", "pygetwindow", "tkinter"),
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL.ImageTk", "PIL.ImageQt"),
    *("pygame.font", "pygame.freetype", "pygame._freetype", "pygame.imageext"),
    *("pygame.mixer", "pygame.mixer_music"),
    *("pygments", "markdown_it"),  # rich needs them only for source code and Markdown.
    *("ssl", "_ssl", "_hashlib"),  # OpenSSL. Python has hashes of its own.
    *("numpy.f2py", "numpy.testing", "pydantic.v1"),
    *("setuptools", "pkg_resources", "pytest", "hypothesis"),
    *("matplotlib", "pandas", "selenium"),  # For `compare --plot` and the tests.
]
# OpenCV's video decoders, pygame's font, and the C runtime that Windows 10 includes.
UNUSED_FILES = ["opencv_videoio_ffmpeg*", "freesansbold.ttf", "api-ms-win-*", "ucrtbase.dll"]


def used(files):
    return [file for file in files if not any(map(Path(file[0]).match, UNUSED_FILES))]


def modules_in(folder):
    source = Path(SPECPATH).parent / folder
    for file in source.rglob("*.py"):
        yield ".".join(file.relative_to(source).with_suffix("").parts).removesuffix(".__init__")


analysis = Analysis(
    ["main.py"],
    # Commands and puzzles are imported by name, when they are needed.
    hiddenimports=[*modules_in("bot"), *modules_in("solver")],
    datas=[*collect_data_files("exabot_templates"), *copy_metadata("exabot", recursive=True)],
    excludes=UNUSED_MODULES,
)
program = EXE(PYZ(analysis.pure), analysis.scripts, name="exabot", exclude_binaries=True, upx=False)
COLLECT(program, used(analysis.binaries), used(analysis.datas), name="exabot", upx=False)
