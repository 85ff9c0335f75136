import random
import re
from unittest.mock import Mock
from zipfile import ZIP_BZIP2, ZIP_STORED

import numpy as np
import PIL.Image
import pytest
from PIL import ImageSequence

from exabot.errors import UnreadableError
from exabot.geometry import Point
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot.reports import format
from exabot.vision.observation import Observation
from exabot.vision.pictures import load_picture
from exabot_solver import Sliding
from tests.support.command_line import exabot
from tests.support.drawings import picture_of
from tests.support.reports import (
    Script,
    edit_frame,
    edit_summary,
    files_in,
    frame_of,
    reading_of,
    recording,
    rezip,
)
from tests.support.solitaires import deal

CORNER = Point(-1366, 40)


@pytest.fixture(scope="module")
def pictures():
    """Two deals, and between them the first with a column hidden."""
    first, second = (SimulatedDesktop(PracticeTable(iter([deal(n)]))).compose() for n in (1, 2))
    hidden = first.copy()
    hidden[320:420, 340:450] = 128
    return first, hidden, second


@pytest.fixture(scope="module")
def original(pictures, tmp_path_factory):
    script, path = Script(), tmp_path_factory.mktemp("report") / "run.zip"
    with recording(script, path) as run:
        mouse = run.watch(script)
        for script.time, picture in enumerate(pictures):
            run.on_frame(frame_of(picture, *CORNER), reading_of(picture))
            mouse.move(Point(CORNER.x + 1366 / 2, CORNER.y + 768 / 2))
            mouse.press()
        run.on_learned({"lag": 0.05})
        run.summary["outcome"] = {"exit_code": 1, "message": "No progress."}
        run.save_whole_run()
    return path.read_bytes()


@pytest.fixture
def report(original, tmp_path):
    path = tmp_path / "отчёт.zip"
    path.write_bytes(original)
    return path


def test_it_tells_how_the_run_ended_and_that_the_reader_agrees(report):
    result = exabot("replay", report)
    assert result.code == 0
    for words in ("No progress.", "lag=0.05", "3 frames, 6 mouse events", "agrees on every frame"):
        assert words in result.out


def test_it_shows_where_the_reader_differs(report):
    edit_frame(report, 1, reading={"refusal": "a 6 or a 9"})
    edit_frame(report, 2, reading={"refusal": "the same refusal in other words"})
    edit_frame(report, 3, reading={"board": deal(3).to_json(), "details": {}})
    first, third = exabot("replay", report, "--json").json["differences"]
    assert (first["frame"], first["now"]["board"]) == (1, deal(1).to_json())
    assert (third["frame"], third["time"], third["now"]["board"]) == (3, 2, deal(2).to_json())
    text = exabot("replay", report).out
    assert "refused: a 6 or a 9" in text
    assert f"then * {str(deal(3)).splitlines()[0]}" in text
    assert f"now  * {str(deal(2)).splitlines()[0]}" in text


def test_a_sliding_board_is_read_again_with_the_goal_of_its_run(tmp_path):
    board, path = Sliding([[1, 0, 2], [3, 4, 5]], "blank-first"), tmp_path / "run.zip"
    frame = frame_of(picture_of(board))
    with recording(Script(), path) as run:
        run.summary["options"] = {"puzzle": "sliding", "goal": "blank-first"}
        run.on_frame(frame, Observation(board, frame.region))
        run.save_whole_run()
    assert "agrees on every frame" in exabot("replay", path).out


def test_a_goal_that_cannot_be_rebuilt_is_said_to_be_so(report):
    board = Sliding([[1, 0, 2], [3, 4, 5]])
    edit_frame(report, 1, reading={"board": board.to_json(), "details": {}})
    edit_summary(report, options={"puzzle": "sliding", "goal": "~/kitten.png"})
    result = exabot("replay", report)
    assert result.code == 0
    assert "goal cannot be rebuilt" in result.out
    assert "agrees" not in result.out


@pytest.mark.parametrize("is_recorded", [False, True])
def test_only_a_changed_reader_differs(pictures, tmp_path, monkeypatch, is_recorded):
    path = tmp_path / "run.zip" if is_recorded else None
    with recording(Script(), path) as run:
        # The run placed the table by an earlier frame. Then its window moved on before a retake.
        run.on_frame(frame_of(pictures[0]), UnreadableError("a mark is unclear"))
        run.on_frame(frame_of(pictures[0], retake=lambda: pictures[1]), reading_of(pictures[0]))
        path = run.save_whole_run() and path if is_recorded else run.save_last_seconds()
    found = exabot("replay", path, "--json").json
    assert (found["frames"], found["differences"]) == (2, [])
    refusing = Mock(read=Mock(side_effect=UnreadableError("a new fault")))
    monkeypatch.setattr("exabot.reports.replay.live_game", lambda *_: refusing)
    assert exabot("replay", path, "--json").json["differences"][0]["frame"] == 1


def test_a_refusal_of_a_frame_that_was_partly_blacked_out_is_no_difference(report):
    edit_frame(report, 1, reading={"refusal": "covered"}, blacked_out=True)
    found = exabot("replay", report, "--json").json
    assert (found["blacked_out"], found["differences"]) == (1, [])


def test_the_frames_come_out_exactly_and_overwrite_nothing(report, pictures, tmp_path):
    assert exabot("replay", report, "--frames", tmp_path / "out").code == 0
    saved = [load_picture(path) for path in sorted((tmp_path / "out").iterdir())]
    np.testing.assert_equal(saved, list(pictures))
    assert "not empty" in exabot("replay", report, "--frames", tmp_path / "out").err
    assert "it is the input" in exabot("replay", report, "--gif", report).err


def test_the_gif_has_the_pointer_where_it_was_and_shows_a_press(report, tmp_path):
    assert exabot("replay", report, "--gif", tmp_path / "run.gif").code == 0
    with PIL.Image.open(tmp_path / "run.gif") as gif:
        bare, moved, pressed, *_ = (
            np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)
        )
    rows, columns = np.nonzero((moved != bare).any(axis=2))
    assert (columns.min(), rows.min()) == pytest.approx((400, 254), abs=2)
    assert np.abs(pressed - moved)[rows, columns].max() > 200


def test_a_report_zipped_again_inside_a_folder_still_opens(report):
    rezip(report, {f"run/{name}": data for name, data in files_in(report).items()})
    assert exabot("replay", report, "--json").json["frames"] == 3


def with_file(name, data):
    return lambda path: rezip(path, files_in(path) | {name: data})


def without(name):
    return lambda path: rezip(path, {n: data for n, data in files_in(path).items() if n != name})


def with_frame(**fields):
    return lambda path: edit_frame(path, 1, **fields)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: path.write_text("r6 r7"), "not a zip"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "cut-off"),
        (lambda path: rezip(path, files_in(path), ZIP_BZIP2), "packed by a method"),
        (lambda path: edit_summary(path, version=2), "version 2.*update exabot"),
        (lambda path: edit_summary(path, version="1"), "report.json cannot be read"),
        (lambda path: edit_summary(path, format="other"), "not a report"),
        (lambda path: edit_summary(path, options=[]), "report.json cannot be read"),
        (lambda path: edit_summary(path, options={"puzzle": "chess"}), "chess"),
        (without("report.json"), "no report.json"),
        (without("events.jsonl"), "events.jsonl is missing"),
        (without("frames/000001.png"), "000001.png is missing"),
        (with_file("report.json", "[" * 100_000), "report.json cannot be read"),
        (with_file("report.json", " " * 2_000_000), "too large"),
        (with_file("events.jsonl", " " * 2_000_000), "too large"),
        (with_file("events.jsonl", '{"event": "win", "time": NaN}'), "line 1 of events"),
        (with_file("frames/000001.png", b"\x89PNG and no more"), "damaged at frames/000001.png"),
        (with_frame(size=[100_000, 100_000]), "too large.*pixels"),
        (with_frame(size=[10, 10]), "does not fit"),
        (with_frame(size=[1366.5, 768]), "line 1 of events"),
        (with_frame(region=[0, 0, 0, 0]), "line 1 of events"),
        (with_frame(reading={"board": 3}), "line 1 of events"),
        (with_frame(pointer="xy"), "line 1 of events"),
    ],
)
def test_what_cannot_be_trusted_is_refused(report, spoil, complaint):
    spoil(report)
    result = exabot("replay", report)
    assert (result.code, result.out) == (2, "")
    assert re.search(complaint, result.err)


@pytest.mark.parametrize(("limit", "value"), [("BYTES", 10**6), ("FILES", 3), ("EVENTS", 2)])
def test_an_oversized_report_is_refused(report, monkeypatch, limit, value):
    with_file("padding", bytes(2 * 10**6))(report)
    monkeypatch.setattr(format, f"MOST_{limit}", value)
    assert "too large" in exabot("replay", report).err


def test_a_flipped_byte_is_refused_or_harmless(report):
    rezip(report, files_in(report), ZIP_STORED)
    whole, chance = report.read_bytes(), random.Random(0)
    expected = exabot("replay", report, "--json")
    # The end holds the summary, the events and the zip's own directory.
    for place in chance.sample(range(len(whole) - 4000, len(whole)), 25):
        report.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        result = exabot("replay", report, "--json")
        assert result.code == 2 or result.out == expected.out
