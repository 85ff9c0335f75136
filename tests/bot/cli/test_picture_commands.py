"""Pictures into `recognize`, `solve` and `hint`, and pictures out."""

from pathlib import Path
from unittest.mock import Mock

import PIL.Image
import pytest

from exabot.vision.pictures import encode_picture
from exabot_solver import InputError, parse_board
from tests.support.boards import IN_PROGRESS
from tests.support.command_line import exabot
from tests.support.drawings import draw_solitaire, picture_of
from tests.support.png import blank_png

BANNER = Path(__file__).parents[3] / "fixtures" / "solitaire" / "won-1366x768.png"
GRID = "1 2 3/4 0 6/7 5 8"
DRAWINGS = {IN_PROGRESS: draw_solitaire, GRID: picture_of, "3 5 1 4 2": picture_of}


def picture_of(text):
    return encode_picture(DRAWINGS[text](parse_board(text)), "BMP")


@pytest.mark.parametrize("text", DRAWINGS, ids=lambda text: parse_board(text).puzzle)
def test_what_recognize_prints_is_what_solve_reads(text, tmp_path):
    board, shot = parse_board(text), tmp_path / "снимок без имени"
    shot.write_bytes(picture_of(text))
    assert parse_board(exabot("recognize", shot).out) == board
    counter = {"win_count": 0} if text == IN_PROGRESS else {}
    read = exabot("recognize", "-", "--json", stdin=shot.read_bytes()).json
    assert read == board.to_json() | counter
    plan = exabot("solve", text, "--json").json["moves"]
    assert exabot("solve", shot, "--json").json["moves"] == plan
    assert exabot("solve", "-", "--json", stdin=shot.read_bytes()).json["moves"] == plan


def test_the_goal_applies_to_a_picture():
    solved = exabot("solve", "-", "--goal", "blank-first", "--json", stdin=picture_of(GRID)).json
    assert len(solved["moves"]) > 2


def test_the_win_banner_needs_no_moves():
    read = exabot("recognize", BANNER, "--json").json
    assert read == {"puzzle": "solitaire", "won": True, "win_count": 1}
    solved = exabot("solve", BANNER, "--json")
    assert (solved.code, solved.json["status"], solved.json["moves"]) == (0, "solved", [])
    assert exabot("hint", BANNER) == (0, "The game is already won.\n", "")


@pytest.mark.parametrize("command", ["recognize", "solve", "hint"])
def test_a_picture_with_no_board_is_bad_input(command):
    result = exabot(command, "-", "--json", stdin=blank_png(300, 200))
    assert (result.code, result.json["status"]) == (2, "error")


@pytest.mark.parametrize(
    ("command", "option", "name", "kind"),
    [
        ("recognize", "--annotate", "читано.png", "PNG"),
        ("recognize", "--annotate", "read.JPG", "JPEG"),
        ("solve", "--gif", "plan.gif", "GIF"),
    ],
)
def test_pictures_are_written_but_never_over_the_input(command, option, name, kind, tmp_path):
    shot = tmp_path / "shot.bmp"
    shot.write_bytes(picture_of(GRID))
    assert exabot(command, shot, option, tmp_path / name, "--json").json["puzzle"] == "sliding"
    with PIL.Image.open(tmp_path / name) as written:
        assert written.format == kind
    assert exabot(command, shot, option, shot).code == 2
    assert shot.read_bytes() == picture_of(GRID)


def test_a_bad_output_is_refused_before_solving(tmp_path, monkeypatch):
    monkeypatch.setattr("exabot_solver.solve", solver := Mock())
    assert exabot("solve", GRID, "--gif", tmp_path / "nowhere" / "plan.gif").code == 2
    solver.assert_not_called()


def test_no_plan_no_animation(tmp_path):
    assert exabot("solve", "2 1/3 0", "--gif", tmp_path / "plan.gif").code == 1
    assert not list(tmp_path.iterdir())


def test_the_plan_survives_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("exabot.cli.output.write_output", Mock(side_effect=InputError("disk full")))
    result = exabot("solve", "2 1", "--gif", tmp_path / "plan.gif", "--json")
    assert (result.code, result.json["moves"], result.json["error"]) == (2, [2], "disk full")
