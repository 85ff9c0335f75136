from itertools import islice

import pytest

from exabot.geometry import Point
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, place
from exabot.puzzles.solitaire.practice.table import (
    BANNER_SECONDS,
    LANDING_SECONDS,
    PracticeTable,
    dealing_scene,
)
from exabot_solver import CardMove, solve
from exabot_solver.solitaire.rules import CELL, LOCKED, shuffled_deals
from fixtures.draw_solitaire import MID_GAME

FRAME = 1 / 60
EMPTY_COLUMN = 2
DEAL, NEXT_DEAL = islice(shuffled_deals(seed=0), 2)


@pytest.fixture
def table():
    return PracticeTable(iter([MID_GAME, NEXT_DEAL]), deal_seconds=1)


def sample(table, pointer, down=False, after=FRAME):
    table.sample(table.now + after, pointer, down)


def drag(table, start, end):
    sample(table, start, down=True)
    sample(table, end)


def click(table, button):
    drag(table, button.centre, button.centre)


def make(table, move):
    source, target = (table.board.piles[pile] for pile in move[:2])
    start = layout.grip(move.source, len(source) - len(move.cards))
    drag(table, start, layout.grip(move.target, max(0, len(target) - 1)))


def test_the_first_deal_is_already_on_the_table(table):
    assert table.scene(0) == Scene.settled(MID_GAME)


@pytest.mark.parametrize("move", MID_GAME.legal_moves(), ids=str)
def test_every_legal_move_can_be_dragged(table, move):
    make(table, move)
    assert table.scene(table.now + FRAME + LANDING_SECONDS) == Scene(MID_GAME.apply(move).piles)


def test_held_cards_keep_their_grip(table):
    x, y = place(3, 1)
    sample(table, Point(x + 10, y + 20), down=True)
    sample(table, Point(510, 420), down=True)
    scene = table.scene(table.now)
    assert scene.loose == (Loose(("r9", "b8"), Point(500, 400)),)
    assert scene.piles[3] == ("b10",)
    assert table.board == MID_GAME


@pytest.mark.parametrize(
    "spot", [(0, 2), (1, 0), (EMPTY_COLUMN, 0)], ids=["not a run", "locked", "empty"]
)
def test_only_a_run_can_be_lifted(table, spot):
    sample(table, layout.grip(*spot), down=True)
    assert table.held is None


@pytest.mark.parametrize(
    "end",
    [layout.grip(5, 2), layout.grip(1, 0), layout.grip(CELL, 0), Point(0, 0), Point(800, 530)],
    ids=["no fit", "locked", "cell taken", "nowhere", "mostly on its own column"],
)
def test_a_refused_drop_snaps_back(table, end):
    drag(table, layout.grip(3, 2), end)
    assert table.scene(table.now).loose
    assert table.scene(table.now + 1) == Scene(MID_GAME.piles)


def test_cards_land_on_the_pile_that_they_overlap_most(table):
    x, y = layout.grip(EMPTY_COLUMN, 0)
    drag(table, layout.grip(CELL, 0), Point(x - 60, y + 100))
    assert table.board == MID_GAME.apply(CardMove(CELL, EMPTY_COLUMN, ("h",)))


def test_a_win_is_counted_once_and_its_banner_stays():
    table = PracticeTable(iter([DEAL]))
    for move in solve(DEAL).moves:
        make(table, move)
    assert table.board.columns.count(LOCKED) == 4
    assert 0 < table.scene(table.now + BANNER_SECONDS / 2).banner < 1
    for pile in range(CELL):
        sample(table, layout.grip(pile, 0), down=True)
        assert table.held is None
        sample(table, Point(0, 0), after=60)
    assert table.scene(table.now) == Scene(table.board.piles, wins=1, banner=1)


def test_no_card_can_be_lifted_until_the_deal_ends(table):
    click(table, layout.NEW_GAME)
    assert table.board == NEXT_DEAL
    assert table.scene(table.now + 0.5).loose
    sample(table, layout.grip(0, 3), down=True)
    assert table.held is None
    sample(table, layout.grip(0, 3), after=1)
    sample(table, layout.grip(0, 3), down=True)
    assert table.held.cards == NEXT_DEAL.columns[0][3:]


def test_the_last_deal_is_repeated(table):
    click(table, layout.NEW_GAME)
    click(table, layout.NEW_GAME)
    assert table.board == NEXT_DEAL


def test_cards_are_dealt_row_by_row():
    assert dealing_scene(DEAL, 0) == Scene((*[()] * CELL, LOCKED))
    assert list(map(len, dealing_scene(DEAL, 0.42).piles[:CELL])) == [2] * 3 + [1] * 6
    assert dealing_scene(DEAL, 1.01) == Scene(DEAL.piles)


def test_escape_closes_the_instructions(table):
    click(table, layout.INSTRUCTIONS)
    assert table.scene(table.now).instructions
    table.escape()
    assert not table.scene(table.now).instructions


def test_a_click_closes_the_instructions_and_does_nothing_else(table):
    click(table, layout.INSTRUCTIONS)
    click(table, layout.NEW_GAME)
    assert table.scene(table.now) == Scene(MID_GAME.piles, lit_button=layout.NEW_GAME)
