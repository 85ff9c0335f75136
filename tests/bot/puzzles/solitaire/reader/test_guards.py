"""For each guard against a misread, a picture of our own that needs it."""

import cv2
import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, lifted
from exabot.puzzles.solitaire.layout import BANNER, card_box, mark_box
from exabot.puzzles.solitaire.reader import read_solitaire
from fixtures.draw_solitaire import MID_GAME
from tests.support.drawings import draw_solitaire
from tests.support.screenshots import outcome, painted, pixels, rescaled
from tests.support.solitaires import deal

FRESH = deal(3)
BLACK, GREY, GOLD, PAPER = (0, 0, 0), (130, 130, 130), layout.GOLD, layout.PAPER


def corner(board, card):
    """The pixels of the mark of the first such card."""
    pile = next(pile for pile, cards in enumerate(board.piles) if card in cards)
    return pixels(mark_box(pile, board.piles[pile].index(card)).grown(-2))


def smeared(board, share, **look_alikes):
    """The picture with a share of another card's mark mixed into each named card's."""
    clear, image = draw_solitaire(board), draw_solitaire(board)
    for card, other in look_alikes.items():
        own, others = clear[corner(board, card)], clear[corner(board, other)]
        image[corner(board, card)] = cv2.addWeighted(own, 1 - share, others, share, 0)
    return image


def holding(board, source, count, corner):
    cards = board.piles[source][-count:]
    scene = Scene(lifted(board.piles, source, cards), (Loose(cards, corner),))
    return table_art(1920, 1080).draw(scene)


@pytest.mark.parametrize(
    ("shown", "hidden"), [("r6", "r8"), ("b9", "b8"), ("r7", "b7"), ("h", "d"), ("s", "c")]
)
def test_the_deck_never_corrects_a_clear_mark(shown, hidden):
    with pytest.raises(UnreadableError, match=rf"missing: {hidden}; too many: {shown}\): col"):
        read_solitaire(smeared(FRESH, 1, **{hidden: shown}))


def test_two_marks_that_could_change_places_are_refused():
    with pytest.raises(UnreadableError, match=r"too unclear: it may be r[68] or r[68]"):
        read_solitaire(smeared(FRESH, 0.5, r6="r8", r8="r6"))


def test_three_marks_that_could_go_round_are_refused():
    with pytest.raises(UnreadableError, match="too unclear"):
        read_solitaire(smeared(FRESH, 0.5, r6="r8", r8="r9", r9="r6"))


def test_runs_settle_marks_that_could_change_places():
    assert outcome(smeared(MID_GAME, 0.5, r6="r8", r8="r6")) == MID_GAME


def test_colour_tells_equal_numbers_apart():
    assert outcome(draw_solitaire(FRESH)) == FRESH


def test_a_blot_is_no_mark():
    image = painted(draw_solitaire(FRESH), mark_box(4, 3).grown(-2), PAPER)
    x, y, _, _ = map(int, mark_box(4, 3))
    cv2.ellipse(image, (x + 13, y + 14), (9, 4), 45, 0, 360, BLACK, cv2.FILLED)
    with pytest.raises(UnreadableError, match="column 5, row 4 is hidden"):
        read_solitaire(image)


def test_the_trace_that_video_leaves_of_a_lifted_card_is_no_mark():
    in_the_air = holding(FRESH, 4, 1, card_box(7, 5).moved(50, 10).corner)
    at_rest = draw_solitaire(FRESH)
    trace = pixels(mark_box(4, 3))
    in_the_air[trace] = cv2.addWeighted(np.full_like(at_rest, 230), 0.93, at_rest, 0.07, 0)[trace]
    assert outcome(in_the_air) == "refused"


@pytest.mark.parametrize("offset", [(3, 0), (-3, 0), (0, 3), (0, -3), (5, 5)])
def test_a_card_just_off_a_place_is_not_lying_there(offset):
    assert outcome(holding(FRESH, 0, 1, card_box(4, 4).moved(*offset).corner)) == "refused"


def test_a_card_held_further_down_a_column_is_not_part_of_it():
    assert outcome(holding(FRESH, 0, 1, card_box(4, 6).corner)) == "refused"


def test_a_card_held_exactly_over_another_is_missed():
    with pytest.raises(UnreadableError, match="35 cards show where there should be 36"):
        read_solitaire(holding(FRESH, 0, 1, card_box(4, 3).corner))


def with_a_back_hidden(cover, colour):
    """Paper hides the locked stack in column 2, and the cover lies on the empty column 3."""
    image = painted(draw_solitaire(MID_GAME), card_box(1, 0).grown(8), PAPER)
    return painted(image, cover, colour)


def test_a_black_window_is_no_card_back():
    assert outcome(with_a_back_hidden(card_box(2, 0), BLACK)) == "refused"


def test_a_window_wider_than_a_card_is_no_card_back():
    assert outcome(with_a_back_hidden(card_box(2, 0).grown(10).moved(-3, 0), GREY)) == "refused"


def test_a_window_smaller_than_a_card_is_no_card_back():
    assert outcome(with_a_back_hidden(card_box(2, 0).grown(-28), GREY)) == "refused"


def under_a_window(top, upper, lower):
    """A window in two colours that ends where the banner does."""
    window = BANNER._replace(y=top, height=BANNER.bottom - top)
    image = painted(draw_solitaire(FRESH), window, upper)
    return painted(image, BANNER.moved(0, 130).overlap(BANNER), lower)


def test_a_window_taller_than_the_banner_is_no_win():
    assert outcome(under_a_window(BANNER.y - 60, BLACK, GOLD)) == "refused"


@pytest.mark.parametrize("grey", [0, 30, 60])
def test_a_dark_window_is_no_win_wherever_it_ends(grey):
    for height in range(130, 200, 3):
        window = BANNER._replace(x=1100, width=480, height=height)
        assert outcome(painted(draw_solitaire(FRESH), window, (grey,) * 3)) == "refused"


def test_a_window_with_a_black_title_bar_is_no_win():
    image = painted(under_a_window(BANNER.y, GREY, GREY), BANNER._replace(height=30), BLACK)
    assert outcome(image) == "refused"


def test_a_black_window_with_no_gold_band_is_no_win():
    assert outcome(under_a_window(BANNER.y, BLACK, PAPER)) == "refused"


def test_a_table_too_small_to_be_sure_of_is_refused():
    with pytest.raises(UnreadableError, match="too small"):
        read_solitaire(rescaled(draw_solitaire(deal(6)), 485, cv2.INTER_NEAREST))


def test_stripes_without_the_cell_are_no_table():
    image = draw_solitaire(FRESH)
    image[:, 1340:1520] = image[:, 1339:1340]
    with pytest.raises(NotFoundError):
        read_solitaire(image)


def test_stripes_that_do_not_cross_the_table_are_no_table():
    image = painted(draw_solitaire(FRESH), layout.HEADER._replace(y=298, width=800), PAPER)
    with pytest.raises(NotFoundError):
        read_solitaire(image)
