"""Finds the licences of all that the download contains."""

import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|lgpl|ofl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_FONTS = Path(__file__).parents[1] / "templates"


def licences(libraries: Path) -> Iterator[tuple[Path, bytes]]:
    """Each licence, with a path to keep it under. `libraries` is PyInstaller's folder of them."""
    names = {package.name for package in distributions(path=[str(libraries)])} - {"exabot"}
    # The program that starts Python is PyInstaller's.
    for name in [*names, "pyinstaller"]:
        yield from _of_package(distribution(name))
    yield from _in_folder(_FONTS, Path("fonts"), "**/*")
    yield from _in_folder(Path(sys.base_prefix), Path("python"), "*")
    yield from _of_conda_libraries({file.name.lower() for file in libraries.glob("*.dll")})


def _of_package(package: Distribution) -> Iterator[tuple[Path, bytes]]:
    folder = Path(f"{package.name}-{package.version}")
    files = [
        file
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE
    ]
    for file in files:
        yield folder.joinpath(*file.parts[1:] or file.parts), file.read_binary()
    if not files:
        # It then names its licence and its authors here.
        yield folder / "METADATA.txt", (package.read_text("METADATA") or "").encode()


def _of_conda_libraries(shipped: set[str]) -> Iterator[tuple[Path, bytes]]:
    """python.org's licence file covers the DLLs that come with Python; conda's have their own."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if shipped & {Path(file).name.lower() for file in package["files"]}:
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            yield from _in_folder(folder, Path("python", package["name"]), "**/*", every=True)


def _in_folder(
    folder: Path, target: Path, pattern: str, *, every: bool = False
) -> Iterator[tuple[Path, bytes]]:
    for file in folder.glob(pattern):
        if file.is_file() and (every or _LICENCE_FILE.search(file.name)):
            yield target / file.relative_to(folder), file.read_bytes()
