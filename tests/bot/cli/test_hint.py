"""`exabot hint`: on a board that it is given."""

from unittest.mock import Mock

import numpy as np
import pytest

from exabot.puzzles import frontend_of, recognize_image
from exabot.puzzles.solitaire import layout
from exabot.vision.pictures import encode_picture, load_picture
from exabot_solver import CardMove, InputError, Solution, parse_board, solve
from exabot_solver.solitaire.solving import Advice
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.command_line import exabot
from tests.support.drawings import draw_solitaire

NEARLY_WON = """\
r10 r10 b10 b10 locked locked locked locked .
b9  b9  r9  r9  .      .      .      .      .
r8  r8  b8  b8  .      .      .      .      .
b7  b7  r7  r7  .      .      .      .      .
r6  r6  b6  .   .      .      .      .      .
cell: b6"""
MISTAKE = CardMove(6, 9, ("r7",))
"""The one move that loses the deal."""


def moves_in(records):
    return [CardMove(each["from"], each["to"], tuple(each["cards"])) for each in records]


def test_a_hint_sorts_every_legal_move():
    board = parse_board(DEAL)
    result = exabot("hint", DEAL, "--json")
    hint = result.json
    assert (result.code, hint["winnable"]) == (0, True)
    assert hint["safe"][0] == hint["best"] | {"length": len(solve(board).moves)}
    assert sorted(moves_in(hint["safe"] + hint["losing"])) == sorted(board.legal_moves())


def test_it_leads_with_the_best_move_and_those_that_lose_and_counts_the_rest():
    assert exabot("hint", DEAL).out.partition("\n\n")[2].splitlines() == [
        "Best: move a spade from column 8 to column 3",
        "It can be won, in 32 moves.",
        "Moves that lose:",
        "  r7 from column 7 to the cell",
        "11 other moves would keep the win too.",
    ]


@pytest.mark.parametrize(
    ("safe", "losing", "undecided", "words"),
    [
        ([2], [1, 4, 9], [], "  r7 from column 7 to column 2, 5 or the cell\n1 other move would"),
        ([], [1, 4], [], "Every other move loses."),
        ([], [], [1, 4], "2 moves could not be judged in time."),
    ],
)
def test_the_other_moves_are_summed_up(monkeypatch, safe, losing, undecided, words):
    def to(targets):
        return tuple(MISTAKE._replace(target=target) for target in targets)

    lengths = dict.fromkeys(to([0, *safe]), 1)
    advice = Advice(Solution("solved", to([0])), lengths, to(losing), to(undecided))
    monkeypatch.setattr("exabot.puzzles.solitaire.frontend.advise", Mock(return_value=advice))
    assert words in exabot("hint", DEAL).out


def test_where_nothing_loses_it_says_so_in_one_line():
    assert exabot("hint", NEARLY_WON).out.endswith(" 1 move.\nNo move loses.\n")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        (["1 2/0 3"], 0, "Best: slide 3 left"),
        (["2 8 3/1 6 4/7 0 5", "--goal", "snail"], 0, "won, in 5 moves."),
        (["1 2/0 3", "--goal", "0 2/1 3"], 0, "Best: slide 1 down"),
        (["3 2 1"], 0, "Best: flip the top 3"),
        (["3 2 1"], 0, "Puzzle: pancake"),
        (["2 1/3 0"], 1, "cannot be won"),
        (["1 2 3"], 0, "already won"),
    ],
)
def test_hints_for_the_other_puzzles(line, code, words):
    result = exabot("hint", *line)
    assert result.code == code
    assert words in result.out


def test_options_for_the_screen_are_not_ignored_in_silence():
    assert exabot("hint", "2 1", "--watch").code == 2
    assert "--monitor" in exabot("hint", "2 1", "--monitor", 2).err
    assert "--window" in exabot("hint", "2 1", "--window", "game").err
    assert "needs --watch" in exabot("hint", "--warn-only").err


def arrow_in(annotated, picture):
    return (load_picture(annotated) != picture[..., :3]).any(axis=2)


def test_the_arrow_joins_the_two_cards_on_the_picture_given(tmp_path):
    board, shot, out = parse_board(DEAL), tmp_path / "shot.bmp", tmp_path / "move.png"
    shot.write_bytes(encode_picture(picture := draw_solitaire(board), "BMP"))
    (best,) = moves_in([exabot("hint", shot, "--annotate", out, "--json").json["best"]])
    arrow = arrow_in(out, picture)
    source = layout.card_box(best.source, len(board.piles[best.source]) - len(best.cards))
    target = layout.card_box(best.target, max(0, len(board.piles[best.target]) - 1))
    assert arrow[source.grown(-10).slices].any()
    assert arrow[target.slices].any()
    assert arrow.mean() < 0.02
    assert exabot("hint", shot, "--annotate", shot).code == 2


@pytest.mark.parametrize("text", [IN_PROGRESS, "1 2 3/4 0 6/7 5 8", "3 5 1 4 2"])
def test_a_board_given_as_text_is_drawn_with_the_arrow_that_its_picture_would_get(text, tmp_path):
    board = parse_board(text)
    puzzle, move = frontend_of(board), solve(board).moves[0]
    picture, drawn = puzzle.drawing().draw(board)
    read = recognize_image(picture)
    np.testing.assert_allclose(
        *(puzzle.drawing().arrow(each, move) for each in (drawn, read)), atol=10
    )
    assert exabot("hint", text, "--annotate", tmp_path / "move.png").code == 0
    assert arrow_in(tmp_path / "move.png", picture).any()


def test_a_slide_points_from_its_tile_to_the_blank():
    board = parse_board("1 2 3/4 0 6/7 5 8")
    _, drawn = frontend_of(board).drawing().draw(board)
    tail, tip = frontend_of(board).drawing().arrow(drawn, 5)
    assert tip == pytest.approx(drawn.area.centre)
    assert tail.x == pytest.approx(tip.x)
    assert tail.y > drawn.area.y + drawn.area.height * 2 / 3


def test_a_flip_points_under_its_lowest_pancake():
    board = parse_board("3 5 1 4 2")
    _, drawn = frontend_of(board).drawing().draw(board)
    _, tip = frontend_of(board).drawing().arrow(drawn, 3)
    assert drawn.labels[2].box.bottom <= tip.y <= drawn.labels[3].box.y


def test_no_move_no_picture(tmp_path):
    result = exabot("hint", "2 1/3 0", "--annotate", tmp_path / "move.png")
    assert (result.code, list(tmp_path.iterdir())) == (1, [])
    assert "no move to draw" in result.err


def test_the_hint_survives_a_full_disk(tmp_path, monkeypatch):
    full = Mock(side_effect=InputError("disk full"))
    monkeypatch.setattr("exabot.drawing.annotation.write_output", full)
    result = exabot("hint", "2 1", "--annotate", tmp_path / "move.png", "--json")
    assert (result.code, result.json["best"], result.json["error"]) == (2, 2, "disk full")
