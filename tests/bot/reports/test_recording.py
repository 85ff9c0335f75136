import errno
import tracemalloc

import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Point
from exabot.reports import format, history, recorder
from exabot.reports.patches import apply_patches, find_patches
from exabot.reports.recorder import RecordedMouse
from exabot.vision.observation import Observation
from exabot_solver import parse_board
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
        run.recorder.on_frame(frame_of(picture), MOVING)
        run.recorder.on_press()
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
    monkeypatch.setattr(history, "MOST_BYTES", 20_000)
    script, pictures = Script(), list(scribbles(45))
    with recording(script) as run:
        play(run, script, pictures)
        kept = pictures_in(run.save_last_seconds())
    assert 3 < len(kept) < 20
    np.testing.assert_equal(kept, pictures[-len(kept) :])


def test_a_recording_keeps_what_memory_cannot(monkeypatch, tmp_path):
    monkeypatch.setattr(history, "MOST_BYTES", 20_000)
    script, pictures = Script(), list(scribbles(70))
    with recording(script, tmp_path / "run.zip") as run:
        play(run, script, pictures)
        run.save_whole_run()
    np.testing.assert_equal(pictures_in(tmp_path / "run.zip"), pictures)
    assert [path.name for path in tmp_path.iterdir()] == ["run.zip"]


def test_a_recording_too_long_for_the_format_keeps_its_start_and_its_end(monkeypatch, tmp_path):
    monkeypatch.setattr(history, "MOST_EVENTS", 10)
    monkeypatch.setattr(format, "MOST_EVENTS", 150)
    monkeypatch.setattr("exabot.reports.writer._MOST_WAITING_BYTES", -1)
    script, pictures = Script(), list(scribbles(120))
    with recording(script, tmp_path / "run.zip") as run:
        play(run, script, pictures)
        run.save_whole_run()
    kept = pictures_in(tmp_path / "run.zip")
    np.testing.assert_equal(kept[:60] + kept[-5:], pictures[:60] + pictures[-5:])
    assert summary_of(tmp_path / "run.zip")["left_out_from"] == pytest.approx(6.8)
    assert not run.is_whole


def test_memory_is_bounded_however_long_the_run(monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 500_000)
    script = Script()
    with recording(script) as run:
        tracemalloc.start()
        play(run, script, map(noise, range(500)))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 2 * history.MOST_BYTES < 500 * noise(0).nbytes / 10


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
    monkeypatch.setattr(history, "MOST_BYTES", 30 * noise(0).nbytes)
    script = Script()
    with recording(script) as run:
        play(run, script, map(noise, range(3)))
        for second in range(600):
            script.time += 1
            run.recorder.on_frame(frame_of(noise(100 + second)), MOVING)
            run.recorder.on_wait("covered")
        path = run.save_last_seconds()
    kept = pictures_in(path)
    np.testing.assert_equal([*kept[:3], kept[-1]], list(map(noise, [0, 1, 2, 699])))
    assert len(moments_in(path, "wait")) == 1


def test_what_shows_where_the_game_was_is_not_saved():
    script, table, desktop = Script(), noise(1), noise(2)
    with recording(script) as run:
        run.recorder.on_frame(frame_of(table), Observation(deal(1), frame_of(table).region))
        run.recorder.on_frame(frame_of(desktop), NotFoundError("no table"))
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
        mouse = RecordedMouse(script, run.recorder)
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


def test_a_full_disk_stops_no_run_and_spoils_no_earlier_file(monkeypatch, tmp_path):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(history, "MOST_BYTES", 20_000)
    script, path = Script(), tmp_path / "run.zip"
    path.write_text("earlier")
    with recording(script, path) as run:
        with monkeypatch.context() as disk:
            disk.setattr("zipfile.ZipFile.writestr", fail)
            play(run, script, scribbles(70))
            with pytest.raises(OSError, match="No space"):
                run.save_whole_run()
        assert pictures_in(run.save_last_seconds())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]
