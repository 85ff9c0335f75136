"""The Windows download in dist/, unpacked and run as a player would, with no Python in reach."""

import ctypes
import json
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from ctypes import wintypes
from pathlib import Path

import pytest

from exabot.desktop.windows import WindowsSystem
from tests.support.replica import replica, wait_for
from tests.support.solitaires import deal

PROJECT = Path(__file__).parents[1]
ARCHIVE = PROJECT / "dist" / "exabot-windows.zip"
pytestmark = pytest.mark.skipif(
    sys.platform != "win32" or not ARCHIVE.exists(), reason="needs Windows and a built download"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads") / "Мои загрузки"
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(downloads)
    return downloads / "exabot"


@pytest.fixture
def exabot(folder):
    def run(*arguments, stdin=b""):
        # Wine would add WINEPATH to PATH.
        bare = {"PATH": os.path.expandvars(r"%SystemRoot%\System32"), "WINEPATH": ""}
        command = [folder / "exabot.exe", *map(str, arguments), "--json"]
        done = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            cwd=folder,
            env=os.environ | bare,
            timeout=180,
        )
        assert done.returncode == 0, done.stderr
        assert b"in memory" not in done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_it_is_small_and_has_its_licences(folder):
    assert ARCHIVE.stat().st_size <= 70e6
    licensed = " ".join(path.name.lower() for path in (folder / "licences").iterdir())
    for name in ("python", "fonts", "numpy", "opencv", "pygame", "pyautogui", "pyinstaller"):
        assert name in licensed


def test_it_needs_nothing_that_the_n_editions_lack(folder):
    libraries = [*folder.rglob("*.pyd"), *folder.rglob("*.dll")]
    assert any(library.name == "cv2.pyd" for library in libraries)
    assert [file.name for file in libraries if b"mfplat.dll" in file.read_bytes().lower()] == []


@pytest.mark.parametrize("puzzle", ["solitaire", "sliding", "pancake"])
def test_it_reads_a_piped_picture(exabot, puzzle):
    labels = json.loads((PROJECT / "fixtures" / puzzle / "labels.json").read_bytes())
    name = next(name for name, label in labels.items() if label["expect"] == "read")
    (result,) = exabot("recognize", "-", stdin=(PROJECT / "fixtures" / puzzle / name).read_bytes())
    assert result["puzzle"] == puzzle


@pytest.mark.parametrize(("arguments", "code"), [("--help", 0), ("run --help", 0), ("run -x", 2)])
def test_it_explains_itself(folder, arguments, code):
    done = subprocess.run([folder / "exabot.exe", *arguments.split()], capture_output=True)
    assert (done.returncode, b"--help" in done.stdout + done.stderr) == (code, True)


def test_it_draws_a_solution(exabot, tmp_path):
    gif, page = tmp_path / "win.gif", tmp_path / "plan.html"
    exabot("solve", "1 2 3 / 4 0 5 / 7 8 6", "--gif", gif, "--html", page)
    assert gif.read_bytes().startswith(b"GIF89a")
    assert b"data:image/webp" in page.read_bytes()


def copies_running(program):
    kernel32, query_limited_information = ctypes.WinDLL("kernel32"), 0x1000
    processes, size = (wintypes.DWORD * 4096)(), wintypes.DWORD()
    kernel32.K32EnumProcesses(processes, ctypes.sizeof(processes), ctypes.byref(size))
    paths = []
    for process in filter(None, processes):
        handle = kernel32.OpenProcess(query_limited_information, False, process)
        path, room = ctypes.create_unicode_buffer(1024), wintypes.DWORD(1024)
        kernel32.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(room))
        kernel32.CloseHandle(handle)
        paths.append(Path(path.value))
    return paths.count(program)


def test_its_worker_processes_start_and_stay(folder):
    """A worker that cannot start is silent: it ends, and the main process does its share."""
    command = [folder / "exabot.exe", "solve", "--batch", "-", "--jobs", "2", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as batch:
        for seeds in (range(first, first + 30) for first in range(0, 300, 30)):
            batch.stdin.writelines(" ".join(str(deal(seed)).split()) + "\n" for seed in seeds)
            batch.stdin.flush()
            statuses = {json.loads(batch.stdout.readline())["status"] for _ in seeds}
            assert statuses <= {"solved", "unsolvable"}
        assert copies_running(folder / "exabot.exe") > 1
    assert batch.returncode == 0


@pytest.mark.usefixtures("windows_desktop")
def test_it_wins_on_the_replica_under_its_strip(exabot, reference_data, tmp_path):
    system = WindowsSystem()
    with (
        replica(reference_data, "", tmp_path, "--size", "1366x768", deals=[deal(1)]) as referee,
        ThreadPoolExecutor() as pool,
    ):
        run = pool.submit(exabot, "run")
        referee.await_moves(1)
        wait_for(lambda: system.windows()[0].box.height < 50, "the strip")
        (summary,) = run.result()
    assert (summary["wins"], referee.counts["win"]) == (1, 1)


@pytest.mark.usefixtures("windows_desktop")
def test_the_demo_wins_on_its_own_window(exabot):
    assert exabot("demo", "--seed", 1)[0]["wins"] == 1
