"""What `exabot recognize` prints and draws."""

from unittest.mock import Mock

import numpy as np

from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.vision.pictures import encode_picture, load_picture
from exabot_solver import InputError, parse_board
from tests.support.boards import DEAL
from tests.support.command_line import exabot
from tests.support.png import blank_png
from tests.support.terminal import exabot_on_terminal, without_colour

BOARD = parse_board(DEAL)


def table(wins=0):
    return table_art(1920, 1080).draw(Scene(BOARD.piles, wins=wins))


def saved(picture, folder):
    (folder / "shot.bmp").write_bytes(encode_picture(picture, "BMP"))
    return folder / "shot.bmp"


def test_a_pipe_gets_the_bare_text_and_a_terminal_the_board_for_people(tmp_path):
    shot = saved(table(wins=45), tmp_path)
    assert exabot("recognize", shot).out == f"{BOARD}\n"
    assert exabot("recognize", shot, "--json").json["win_count"] == 45
    shown = without_colour(exabot_on_terminal("recognize", shot)[1])
    assert "♠" in shown
    assert "counts 45 wins" in shown
    assert parse_board(shown) == BOARD


def test_a_refusal_is_drawn_at_its_place(tmp_path):
    picture, hidden = table(), layout.card_box(6, 1)._replace(height=layout.ROW_PITCH)
    picture[hidden.slices] = 128
    result = exabot("recognize", saved(picture, tmp_path), "--annotate", tmp_path / "why.png")
    assert result.code == 2
    assert "with the place marked" in result.err
    cards = layout.PLAY_AREA.slices
    rows, columns = np.nonzero((load_picture(tmp_path / "why.png") != picture).any(axis=2)[cards])
    middle = layout.PLAY_AREA.moved(columns.mean(), rows.mean()).corner
    assert hidden.grown(layout.ROW_PITCH).contains(middle)


def test_a_failure_to_draw_does_not_hide_the_refusal(tmp_path, monkeypatch):
    full = Mock(side_effect=InputError("disk full"))
    monkeypatch.setattr("exabot.drawing.annotation.write_output", full)
    result = exabot(
        "recognize", "-", "--annotate", tmp_path / "why.png", "--json", stdin=blank_png(300, 200)
    )
    assert "pancake stack" in result.json["error"]
    assert "disk full" in result.err
