import errno
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Point
from exabot.reports import format, recorder, writer
from exabot.reports.format import apply_patches, find_patches
from exabot.terminal.files import REPORT, check_output
from exabot.vision.observation import Observation
from exabot.vision.pictures import decode_picture
from exabot_solver import InputError, parse_board
from tests.support.command_line import exabot
from tests.support.reports import Script, files_in, frame_of, moments_in, recording, summary_of
from tests.support.solitaires import deal

MOVING = UnreadableError("a card is on the move")


def noise(seed, height=60, width=200, channels=3):
    return np.random.default_rng(seed).integers(256, size=(height, width, channels), dtype=np.uint8)


def scribbles(count, channels=3):
    """Pictures that each differ from the last in a few places, and now and then in size."""
    chance, picture = np.random.default_rng(0), None
    for number in range(count):
        picture = noise(number, 60 + number, 200, channels) if number % 25 == 0 else picture.copy()
        for x, y in chance.integers(0, (200, 60), (number % 4, 2)):
            picture[y : y + 20, x : x + 20] = number
        yield picture


def play(run, script, pictures, seconds=0.1):
    for picture in pictures:
        run.on_frame(frame_of(picture), MOVING)
        run.on_press()
        script.time += seconds


def pictures_in(path):
    return [moment.frame.image for moment in moments_in(path, "frame")]


@pytest.mark.parametrize("channels", [3, 4])
def test_patches_rebuild_every_picture(channels):
    before = rebuilt = None
    for picture in scribbles(60, channels):
        rebuilt = apply_patches(rebuilt, picture.shape[1::-1], find_patches(before, picture))
        np.testing.assert_array_equal(rebuilt, picture[..., :3])
        before = picture


def test_changes_far_apart_are_stored_apart():
    before = np.zeros((60, 200, 4), np.uint8)
    after = before.copy()
    after[5:8, 10:14] = after[50:52, 150:155] = 9
    found = [(x, y, pixels.shape) for x, y, pixels in find_patches(before, after)]
    assert found == [(10, 5, (3, 4, 3)), (150, 50, (2, 5, 3))]


def test_the_last_seconds_stand_by_themselves(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 20_000)
    script, pictures = Script(), list(scribbles(45))
    with recording(script) as run:
        play(run, script, pictures)
        kept = pictures_in(run.save_last_seconds())
    assert 3 < len(kept) < 20
    np.testing.assert_equal(kept, pictures[-len(kept) :])


def test_a_recording_keeps_what_memory_cannot(monkeypatch, tmp_path):
    monkeypatch.setattr(recorder, "MOST_BYTES", 20_000)
    script, pictures = Script(), list(scribbles(70))
    with recording(script, tmp_path / "run.zip") as run:
        play(run, script, pictures)
        run.save_whole_run()
    np.testing.assert_equal(pictures_in(tmp_path / "run.zip"), pictures)
    assert [path.name for path in tmp_path.iterdir()] == ["run.zip"]


def test_a_recording_too_long_for_the_format_keeps_its_start_and_its_end(monkeypatch, tmp_path):
    monkeypatch.setattr(recorder, "MOST_EVENTS", 10)
    monkeypatch.setattr(format, "MOST_EVENTS", 2 * 136)
    script, pictures = Script(), list(scribbles(120))
    with recording(script, tmp_path / "run.zip") as run:
        play(run, script, pictures)
        run.save_whole_run()
    kept = pictures_in(tmp_path / "run.zip")
    np.testing.assert_equal(kept[:60] + kept[-5:], pictures[:60] + pictures[-5:])
    assert summary_of(tmp_path / "run.zip")["left_out_from"] == pytest.approx(6.7)


def test_memory_is_bounded_however_long_the_run(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 500_000)
    script = Script()
    with recording(script) as run:
        tracemalloc.start()
        play(run, script, map(noise, range(500)))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 2 * recorder.MOST_BYTES < 500 * noise(0).nbytes / 10


def test_a_picture_that_flickers_all_over_is_thinned_out(monkeypatch):
    monkeypatch.setattr(recorder, "BYTES_A_SECOND", 5 * noise(0).nbytes)
    script = Script()
    with recording(script) as run:
        play(run, script, map(noise, range(240)), seconds=1 / 60)
        frames = moments_in(run.save_last_seconds(), "frame")
    assert 20 <= len(frames) <= 28
    assert len(frames) + sum(frame.fields.get("skipped", 0) for frame in frames) == 240
    np.testing.assert_equal(frames[-1].frame.image, noise(239))


def test_a_long_wait_does_not_push_out_what_led_to_it(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 30 * noise(0).nbytes)
    script = Script()
    with recording(script) as run:
        play(run, script, map(noise, range(3)))
        for second in range(600):
            script.time += 1
            run.on_frame(frame_of(noise(100 + second)), MOVING)
            run.on_wait("covered")
        path = run.save_last_seconds()
    kept = pictures_in(path)
    np.testing.assert_equal([*kept[:3], kept[-1]], list(map(noise, [0, 1, 2, 699])))
    assert len(moments_in(path, "wait")) == 1


def test_what_shows_where_the_game_was_is_not_saved():
    script, table, desktop = Script(), noise(1), noise(2)
    with recording(script) as run:
        run.on_frame(frame_of(table), Observation(deal(1), frame_of(table).region))
        run.on_frame(frame_of(desktop), NotFoundError("no table"))
        path = run.save_last_seconds()
    seen, gone = moments_in(path, "frame")
    assert (gone.frame, gone.fields["reading"]) == (None, {"refusal": "no table"})
    assert seen.fields["reading"]["board"] == deal(1).to_json()
    files = files_in(path)
    assert [name for name in files if ".png" in name] == ["frames/000001.png", "last-frame.png"]
    assert files["last-frame.png"] == files["frames/000001.png"]
    assert parse_board(files["board.txt"].decode()) == deal(1)


def test_mouse_events_have_their_times_and_the_user_is_not_followed():
    script = Script()
    with recording(script) as run:
        mouse = run.watch(script)
        drag = [lambda: mouse.move(Point(3, 4)), mouse.position, mouse.press, mouse.release]
        for script.time, action in enumerate([*drag, mouse.release]):
            action()
        for script.place in (Point(x, 0) for x in range(100, 900, 10)):
            mouse.position()
        moments = moments_in(run.save_last_seconds())
    assert [(each.time, each.kind, each.pointer, each.pressed) for each in moments[:4]] == [
        (0, "move", (3, 4), False),
        (2, "press", (3, 4), True),
        (3, "release", (3, 4), False),
        (4, "position", (100, 0), False),
    ]
    assert len(moments) == 3 + recorder.MOST_STRAY_POSITIONS


def every_picture_in(path):
    stored = [moment.frame.image for moment in moments_in(path, "frame") if moment.frame]
    return [*stored, decode_picture(files_in(path)["last-frame.png"])]


@pytest.mark.parametrize("asked", [False, True])
def test_of_a_picture_of_the_screen_only_the_windows_own_pixels_are_kept(tmp_path, asked):
    own, path = noise(1), tmp_path / "run.zip" if asked else None
    with recording(Script(), path) as run:
        run.on_frame(frame_of(noise(2), retake=lambda: own), MOVING)
        run.on_frame(frame_of(noise(3), retake=lambda: None), MOVING)
        path = run.save_whole_run() and path if asked else run.save_last_seconds()
    np.testing.assert_equal(every_picture_in(path), [own, own])


def test_a_slow_second_capture_gets_a_small_share_of_the_time():
    script, retakes = Script(), []

    def retake():
        script.time += 0.05
        retakes.append(script.time)
        return noise(0)

    with recording(script) as run:
        while script.time < 10:
            run.on_frame(frame_of(noise(0), retake=retake), MOVING)
            run.on_press()
            script.time += 0.02
    assert 0.05 * len(retakes) == pytest.approx(10 * recorder.RETAKING_SHARE, rel=0.1)


def wait_until(is_done):
    deadline = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_a_noisy_recording_grows_slowly_and_then_no_more(monkeypatch, tmp_path):
    one, script, path = noise(0).nbytes, Script(), tmp_path / "run.zip"
    limits = {"BYTES_AT_ONCE": 2, "BYTES_A_SECOND": 1, "MOST_RECORDED_BYTES": 12}
    for name, pictures in limits.items():
        monkeypatch.setattr(writer, name, pictures * one)
    monkeypatch.setattr(writer, "JOURNAL_SECONDS", 0.001)
    monkeypatch.setattr(recorder, "MOST_BYTES", 3 * one)
    with recording(script, path) as run:
        wait_until(path.exists)
        for number in range(300):
            play(run, script, [noise(number)])
            time.sleep(0.002)
            assert path.stat().st_size < one * (min(2 + script.time, 12) + 3)
        run.save_whole_run()
    assert path.stat().st_size < one * (12 + 3 + 3 + 1)
    np.testing.assert_equal(pictures_in(path)[-1], noise(299))


def test_a_recording_opens_wherever_it_was_cut_short(monkeypatch, tmp_path):
    monkeypatch.setattr(writer, "JOURNAL_SECONDS", 0.001)
    script, path, pictures = Script(), tmp_path / "run.zip", list(scribbles(6))
    with recording(script, path) as run:
        for number, picture in enumerate(pictures, 1):
            play(run, script, [picture])
            wait_until(lambda events=2 * number: run.journal.written == events)
        underway = path.read_bytes()
        run.save_whole_run()
    with ZipFile(path) as finished:
        assert finished.testzip() is None
    # As it is just before its first file is renamed.
    whole, counts = underway + path.read_bytes()[len(underway) :], []
    for length in [*range(46, len(whole), 701), len(whole)]:
        path.write_bytes(whole[:length])
        counts.append(len(kept := pictures_in(path)))
        np.testing.assert_equal(kept, pictures[: len(kept)])
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (0, 6)


KILLED = """
import sys, time
from pathlib import Path
from tests.bot.reports.test_recording import *
script = Script()
with recording(script, Path(sys.argv[1])) as run:
    play(run, script, scribbles(5))
    wait_until(lambda: run.journal.written == 10)
    print(flush=True)
    time.sleep(60)
"""


def test_a_killed_run_leaves_its_recording_and_nothing_else(tmp_path):
    path, root = tmp_path / "run.zip", Path(__file__).parents[3]
    command = [sys.executable, "-c", KILLED, path]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    assert list(tmp_path.iterdir()) == [path]
    np.testing.assert_equal(pictures_in(path), list(scribbles(5)))
    result = exabot("replay", path)
    assert (result.code, "it was killed" in result.out) == (0, True)
    check_output(path, REPORT)


def fill_the_disk(*_):
    raise OSError(errno.ENOSPC, "No space left")


def test_a_full_disk_is_told_at_once_and_what_came_before_opens(monkeypatch, tmp_path):
    script, path, faults = Script(), tmp_path / "run.zip", []
    with recording(script, path, faults.append) as run:
        play(run, script, scribbles(3))
        wait_until(lambda: run.journal.written == 6)
        with monkeypatch.context() as disk:
            disk.setattr("zipfile.ZipFile.writestr", fill_the_disk)
            play(run, script, scribbles(3))
            wait_until(lambda: faults)
        play(run, script, scribbles(3))
        with pytest.raises(InputError, match="No space"):
            run.save_whole_run()
        assert len(pictures_in(run.save_last_seconds())) == 9
    assert list(map(str, faults)) == [f"cannot write {path}: No space left"]
    np.testing.assert_equal(pictures_in(path), list(scribbles(3)))


@pytest.mark.parametrize("frames_that_fit", [0, 2])
def test_an_earlier_report_outlives_a_full_disk(monkeypatch, tmp_path, frames_that_fit):
    script, path = Script(), tmp_path / "run.zip"
    with recording(script, path) as run:
        play(run, script, [noise(1)])
        run.save_whole_run()
    earlier = path.read_bytes()
    with recording(script, path) as run:
        play(run, script, scribbles(frames_that_fit))
        wait_until(lambda: run.journal.written == 2 * frames_that_fit)
        monkeypatch.setattr("zipfile.ZipFile.writestr", fill_the_disk)
        play(run, script, scribbles(1))
        with pytest.raises(InputError, match="No space"):
            run.save_whole_run()
    monkeypatch.undo()
    assert path.read_bytes() == earlier
    drafts = [len(pictures_in(each)) for each in tmp_path.iterdir() if each != path]
    assert drafts == ([frames_that_fit] if frames_that_fit else [])


def test_an_earlier_report_gives_way_only_to_a_run_that_saw_something(tmp_path):
    script, path = Script(), tmp_path / "run.zip"
    for pictures, left in ([noise(1)], noise(1)), ([], noise(1)), ([noise(2)], noise(2)):
        mode = path.exists() and (path.chmod(0o600) or path.stat().st_mode)
        with recording(script, path) as run:
            run.on_wait("no game is in view")
            play(run, script, pictures)
            assert run.save_whole_run() == bool(pictures)
        np.testing.assert_equal(pictures_in(path), [left])
        assert mode in (False, path.stat().st_mode)
