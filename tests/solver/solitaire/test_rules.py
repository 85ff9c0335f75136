import pytest

from exabot_solver import CardMove, InputError, Solitaire
from exabot_solver.solitaire.rules import CELL, LOCKED
from tests.support.solitaires import piled

RED, BLACK = "r10 b9 r8 b7 r6", "b10 r9 b8 r7 b6"
BOARD = piled(
    f"r10 b9 r8 b7 | r6 s | s s s | locked | | {RED} | {BLACK} | {BLACK} h h h h | locked |"
)


def test_part_of_a_run_may_be_lifted():
    move = CardMove(0, 4, ("r8", "b7"))
    assert BOARD.splits_run(move)
    assert BOARD.apply(move).columns[:5:4] == (("r10", "b9"), ("r8", "b7"))


def test_four_of_a_suit_lock_only_when_alone():
    assert BOARD.apply(CardMove(1, 2, ("s",))).columns[2] == LOCKED
    assert BOARD.apply(CardMove(2, 1, ("s",) * 3)).columns[1] == ("r6", "s", "s", "s", "s")
    assert BOARD.apply(CardMove(7, 4, ("h",) * 4)).columns[4] == LOCKED


@pytest.mark.parametrize(
    "move",
    [
        CardMove(3, 4, LOCKED),
        CardMove(1, 3, ("s",)),
        CardMove(2, CELL, ("s", "s")),
        CardMove(1, 4, ("r6", "s")),
        CardMove(6, 0, ("b6",)),
        CardMove(7, 2, ("h",)),
        CardMove(2, 2, ("s",)),
        CardMove(0, -6, ("b7",)),
        CardMove(4, 0, ()),
    ],
)
def test_an_illegal_move_is_refused(move):
    assert move not in BOARD.legal_moves()
    with pytest.raises(InputError, match="do not allow"):
        BOARD.apply(move)


def test_the_cell_holds_one_card():
    filled = BOARD.apply(CardMove(0, CELL, ("b7",)))
    assert filled.cell == "b7"
    assert all(move.target != CELL for move in filled.legal_moves())


def test_the_game_is_won_when_every_run_is_alone():
    almost = BOARD.apply(CardMove(1, 2, ("s",))).apply(CardMove(1, 0, ("r6",)))
    assert not almost.won
    assert almost.apply(CardMove(7, 4, ("h",) * 4)).won


@pytest.mark.parametrize(
    ("column", "cards", "fault"),
    [
        (1, ("r7", "s"), "missing: r6; too many: r7"),
        (4, LOCKED, "locked stacks: 3, but suits out of play: 2"),
        (3, (), "missing: c c c c"),
        (4, ("r5",), "'r5' is not a card"),
        (3, ("locked", "s"), "must be alone"),
    ],
)
def test_a_wrong_deck_is_named(column, cards, fault):
    columns = list(BOARD.columns)
    columns[column] = cards
    with pytest.raises(InputError, match=fault):
        Solitaire(columns)
