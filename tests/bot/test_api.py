import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import exabot
from exabot.vision.pictures import load_picture

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "fixtures" / "solitaire"


def test_the_examples_in_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_a_picture_is_a_path_or_bytes_or_pixels():
    path = PICTURES / "mid-game-1600x900.png"
    pixels = load_picture(path)
    with_alpha = np.dstack([pixels, np.zeros_like(pixels[..., 0])])
    forms = [path, str(path), path.read_bytes(), pixels, with_alpha, with_alpha[..., :3]]
    (board,) = set(map(exabot.recognize, forms))
    assert ("locked",) in board.columns


def test_the_banner_is_no_board():
    assert exabot.recognize(PICTURES / "won-1366x768.png") is None


@pytest.mark.parametrize("pixels", [np.zeros((9, 9), np.uint8), np.zeros((9, 9, 3))])
def test_other_arrays_are_refused(pixels):
    with pytest.raises(exabot.InputError, match="uint8, height x width"):
        exabot.recognize(pixels)


def test_the_solver_loads_neither_opencv_nor_the_bot():
    program = """
import importlib, pkgutil, sys, exabot_solver
for module in pkgutil.walk_packages(exabot_solver.__path__, "exabot_solver."):
    importlib.import_module(module.name)
print(sorted({"cv2", "exabot", "numpy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['numpy']\n"
