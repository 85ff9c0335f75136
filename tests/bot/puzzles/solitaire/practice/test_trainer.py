import numpy as np
import pytest

from exabot.puzzles import recognize_image
from exabot.puzzles.marks import BEST_COLOUR, LOSING_COLOUR
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.artwork import HINT, RESTART, UNDO
from exabot_solver import solve
from exabot_solver.solitaire.rules import CELL
from fixtures.draw_solitaire import MID_GAME
from tests.support.trainer import (
    BEST,
    DEAL,
    LONGER,
    LOSING,
    NEXT_DEAL,
    Searches,
    click,
    play,
    shown,
    trainer,
)


def words(table):
    return " ".join(shown(table).captions).strip()


def test_each_move_gets_its_verdict_and_can_be_undone():
    table = trainer()
    for move, verdict in (BEST, "Still the shortest."), (LONGER, "Longer by 1 move."):
        assert words(table) == "It can be won, in 32 moves."
        play(table, move)
        assert (table.board, words(table)) == (DEAL.apply(move), verdict)
        click(table, UNDO)
        assert shown(table).piles == DEAL.piles
    click(table, UNDO)
    assert table.board == DEAL


def test_the_move_that_lost_stays_named_with_the_way_back():
    table = trainer()
    play(table, LOSING)
    verdict, way_back = shown(table).captions
    assert verdict.startswith("Lost by the red 7 into the cell. The spade onto the spade")
    assert way_back == "Undo 1 move to play on."
    play(table, table.board.legal_moves()[0])
    assert shown(table).captions == (verdict, "Undo 2 moves to play on.")
    click(table, RESTART)
    assert (table.board, words(table)) == (DEAL, "It can be won, in 32 moves.")


def test_a_board_that_is_lost_from_the_start_blames_no_move():
    table = trainer(DEAL.apply(LOSING))
    click(table, HINT)
    assert (words(table), shown(table).marks) == ("It cannot be won.", ())
    play(table, table.board.legal_moves()[0])
    assert words(table) == "It cannot be won."


def test_a_hint_marks_the_best_and_the_losing_moves_until_the_next_move():
    table, art = trainer(), table_art(1366, 768)

    def columns_marked(colour):
        picture = art.draw(shown(table))
        is_marked = (np.abs(picture[..., ::-1] - np.array(colour)) < 5).all(axis=2)
        places = (art.view.box(layout.card_box(pile, 3)).slices for pile in range(CELL))
        return [pile for pile, place in enumerate(places) if is_marked[place].any()]

    click(table, HINT)
    assert "Best: the spade onto the spade" in words(table)
    assert columns_marked(BEST_COLOUR) == list(range(BEST.target, BEST.source + 1))
    assert columns_marked(LOSING_COLOUR)[0] == LOSING.source
    click(table, HINT)
    assert not shown(table).marks
    click(table, HINT)
    play(table, BEST)
    assert (words(table), shown(table).marks) == ("Still the shortest.", ())


def test_an_undone_win_does_not_count():
    table, moves = trainer(MID_GAME), solve(MID_GAME).moves
    play(table, *moves)
    assert words(table) == f"Won in {len(moves)} moves. The shortest win takes {len(moves)}."
    click(table, UNDO)
    assert (table.wins, shown(table).banner) == (0, 0)
    play(table, moves[-1])
    click(table, RESTART)
    assert (table.wins, table.board) == (1, MID_GAME)


def test_undo_stops_at_a_new_deal():
    table = trainer()
    play(table, BEST)
    click(table, layout.NEW_GAME)
    click(table, UNDO)
    click(table, RESTART)
    assert table.board == NEXT_DEAL


def test_undo_in_the_middle_of_a_drag_lets_the_cards_go():
    table = trainer()
    play(table, BEST)
    table.sample(table.now + 1, layout.grip(BEST.target, 4), True)
    table.undo()
    table.sample(table.now + 1, layout.grip(CELL, 0), False)
    assert (shown(table).piles, shown(table).loose) == (DEAL.piles, ())


def test_the_cards_do_not_wait_for_a_search():
    searches = Searches()
    searches.stalled = True
    table = trainer(searches=searches)
    play(table, LOSING)
    click(table, HINT)
    assert (table.board, words(table)) == (DEAL.apply(LOSING), "Thinking...")


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_the_table_reads_as_usual_with_its_keys_and_verdict(size):
    table = trainer()
    play(table, LOSING)
    assert recognize_image(table_art(*size).draw(shown(table))).board == table.board
