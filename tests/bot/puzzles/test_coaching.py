"""Verdicts, moves in a player's words, and the marks that show them."""

import numpy as np
import pytest
from hypothesis import given, settings

from exabot.drawing.canvas import Canvas
from exabot.puzzles import frontend_of
from exabot.puzzles.coaching import advice, judge, moves_between
from exabot.puzzles.marks import BEST_COLOUR, LOSING_COLOUR, marks
from exabot.vision.observation import WinBanner
from exabot_solver import CardMove, Solution, parse_board, solve
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.solitaires import deal, endgame, played, positions

MISTAKE = CardMove(6, 9, ("r7",))
TILES = parse_board("1 2 3/4 5 6/0 7 8")


def verdict_on(board, *moves):
    return judge(board, solve(board), moves, solve(played(board, moves)))


def test_each_move_of_a_deal_is_judged_as_its_hint_sorted_it():
    board = parse_board(DEAL)
    fields = frontend_of(board).hint(board, 60, lambda _: None).fields
    lengths = {(each["from"], each["to"]): each["length"] for each in fields["safe"]}
    verdicts = {move[:2]: verdict_on(board, move) for move in board.legal_moves()}
    assert verdicts.pop(MISTAKE[:2]).kind == "losing"
    assert {move: 32 + each.extra_moves for move, each in verdicts.items()} == lengths
    assert {(each.kind, each.extra_moves > 0) for each in verdicts.values()} == {
        ("shortest", False),
        ("longer", True),
    }


@pytest.mark.parametrize(
    ("board", "moves", "words"),
    [
        (TILES, [7], "Still the shortest."),
        (TILES, [4], "Longer by 2 moves."),
        (TILES, [4, 1], "Longer by 4 moves."),
        (
            parse_board(DEAL),
            [MISTAKE],
            "Lost by the red 7 into the cell. "
            "The spade onto the spade (column 8 to column 3) would have won.",
        ),
    ],
)
def test_a_verdict_in_words(board, moves, words):
    assert verdict_on(board, *moves).words() == words


def test_lengths_that_are_not_proved_are_not_told_as_certain():
    hurried = Solution("solved", (7, 8), lower_bound=1)
    assert judge(TILES, hurried, (7,), solve(TILES.apply(7))).words() == "Still the shortest known."
    assert "about 2 moves" in judge(TILES, hurried, (4,), solve(TILES.apply(4))).words()
    assert judge(TILES, hurried, (4,), Solution("unknown")) is None


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (CardMove(2, 4, ("r9", "b8", "r7", "b6")), "the red 9 into an empty column"),
        (CardMove(0, 4, ("h", "h", "h")), "the 3 hearts into an empty column"),
        (CardMove(9, 4, ("r8",)), "the red 8 into an empty column"),
    ],
)
def test_a_move_is_named_by_its_looks(move, words):
    board = parse_board(IN_PROGRESS)
    assert frontend_of(board).name_move(board, move).partition(" (")[0] == words


@settings(max_examples=15)
@given(positions)
def test_moves_share_their_words_only_if_they_differ_in_the_empty_column(board):
    meanings = {}
    for move in board.legal_moves():
        meaning = move.source, move.cards, board.piles[move.target] and move.target
        assert meanings.setdefault(frontend_of(board).name_move(board, move), meaning) == meaning


def test_a_picture_tile_goes_by_its_direction_alone():
    assert advice(TILES, solve(TILES)).startswith("Best: slide 7 left")
    assert advice(TILES, solve(TILES), numbered=False).startswith("Best: slide a tile left")


def test_the_moves_between_two_boards():
    last = endgame(1, 1)
    assert moves_between(TILES, played(TILES, [7, 8])) == (7, 8)
    assert moves_between(deal(1), deal(2)) == ()
    assert last.apply(*moves_between(last, WinBanner(last.puzzle))).won


def test_a_losing_move_differs_from_the_best_in_shape_as_well_as_colour():
    board = parse_board(DEAL)
    picture, drawn = frontend_of(board).drawing().draw(board)

    def painted(shapes, colour):
        canvas = Canvas.over(np.zeros_like(picture))
        canvas.shapes(shapes)
        return (canvas.image() == colour[::-1]).all(axis=2)

    best = painted(marks(drawn, MISTAKE), BEST_COLOUR)
    losing = painted(marks(drawn, None, [MISTAKE]), LOSING_COLOUR)
    assert losing.sum() > 500
    assert (best & losing).sum() < 0.3 * losing.sum()
