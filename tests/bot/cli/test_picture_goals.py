"""`--goal` with the picture that the tiles are cut from."""

import random

import numpy as np
import PIL.Image
import pytest

import exabot as api
from exabot.vision.pictures import encode_picture
from exabot_solver import Sliding, parse_board
from tests.support.command_line import exabot
from tests.support.drawings import picture_of
from tests.support.styles.picture_tiles import TileStyle, painting

BOARD = Sliding([[4, 1, 3], [7, 2, 5], [0, 8, 6]])


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole = painting(random.Random(1))
    shot, _ = TileStyle().draw(whole, [(tile or 9) - 1 for tile in BOARD.tiles], 3, 8)
    named = {"whole": whole, "shot": shot, "other": painting(random.Random(2))}
    named["numbered"] = picture_of(BOARD)
    for name, picture in named.items():
        (tmp_path / f"{name}.png").write_bytes(encode_picture(picture, "PNG"))
    return named


def test_each_command_reads_the_board_by_its_goal():
    line = "shot.png", "--goal", "whole.png"
    assert parse_board(exabot("recognize", *line).out) == BOARD
    assert exabot("hint", *line, "--json").json["best"] == 7
    assert "down twice, left, up, left" in exabot("solve", *line).out


def test_alike_tiles_are_named_and_no_other_goal_is_advised(pictures, tmp_path):
    def solved(whole):
        shot, _ = TileStyle().draw(whole, [0, 1, 2, 4, 3, 5, 6, 7, 8], 3, 8)
        for name, picture in (("whole", whole), ("shot", shot)):
            (tmp_path / f"{name}.png").write_bytes(encode_picture(picture, "PNG"))
        return exabot("solve", "shot.png", "--goal", "whole.png", "--json").json

    result = solved(whole := pictures["whole"])
    assert result["status"] == "unsolvable"
    assert "goal" not in result["message"]
    whole[:164, :324] = (200, 150, 40)
    assert "Tiles 1 and 2 look alike" in solved(whole)["message"]
    assert (
        "# Tiles 1 and 2 look alike" in exabot("recognize", "shot.png", "--goal", "whole.png").out
    )


def test_the_api_takes_a_picture_a_name_or_a_board_as_the_goal(pictures, tmp_path):
    for goal in ("whole.png", tmp_path / "whole.png", pictures["whole"]):
        assert api.recognize("shot.png", goal=goal) == BOARD
    snail = Sliding([[1, 2, 3], [8, 0, 4], [7, 6, 5]])
    for goal in ("snail", "1 2 3/8 . 4/7 6 5", snail, snail.rows, picture_of(snail)):
        assert api.recognize(picture_of(BOARD), goal=goal) == Sliding(BOARD.rows, "snail")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (["shot.png"], "--goal"),
        (["shot.png", "--goal", "other.png"], "not cut from the goal picture"),
        (["shot.png", "--goal", "whole.png", "--puzzle", "pancake"], "no choice of goals"),
        (["shot.png", "--goal", "shot.png"], "cannot be its own goal"),
        (["numbered.png", "--goal", "numbered.png"], "cannot be its own goal"),
        (["1 2/0 3", "--goal", "whole.png"], "whole.png shows no numbered board"),
    ],
)
def test_a_missing_or_wrong_goal_is_named(line, words):
    result = exabot("solve", *line)
    assert (result.code, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize("command", ["hint", "recognize"])
def test_the_goal_is_an_input_that_no_output_replaces(command, tmp_path):
    before = (tmp_path / "whole.png").read_bytes()
    result = exabot(command, "shot.png", "--goal", "whole.png", "--annotate", "./whole.png")
    assert (result.code, (tmp_path / "whole.png").read_bytes()) == (2, before)


def test_the_gif_ends_on_the_picture(pictures):
    assert exabot("solve", "shot.png", "--goal", "whole.png", "--gif", "out.gif").code == 0
    with PIL.Image.open("out.gif") as gif:
        gif.seek(gif.n_frames - 1)
        shown = (
            gif.convert("RGB")
            .crop((20, 20, gif.width - 20, gif.width - 20))
            .resize((3, 3), PIL.Image.BOX)
        )
    wanted = PIL.Image.fromarray(pictures["whole"][..., ::-1]).resize((3, 3), PIL.Image.BOX)
    assert np.abs(np.subtract(shown, wanted, dtype=int)).reshape(9, 3)[:8].mean() < 20
