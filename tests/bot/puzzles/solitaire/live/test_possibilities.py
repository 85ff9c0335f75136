import pytest

from exabot.geometry import Point
from exabot.puzzles.solitaire.layout import grip
from exabot.puzzles.solitaire.live.hand import PARKED
from exabot.puzzles.solitaire.live.possibilities import (
    Event,
    Possibility,
    Quirks,
    after_event,
    after_frame,
    caught_up,
    is_safe,
)
from tests.support.injection import BOARDS

BOARD, (MOVE, _) = BOARDS["faces"]
SOURCE, EMPTY, TARGET, OTHER = grip(0, 5), grip(1, 0), grip(2, 5), grip(3, 5)
CERTAIN = frozenset([Possibility(BOARD, PARKED)])
PLAIN = Quirks(*[False] * len(Quirks._fields))


def down(point):
    return Event(point, is_down=True)


def up(point):
    return Event(point, is_down=False)


DRAG = up(SOURCE), down(SOURCE), down(TARGET), up(TARGET)


def after(*events, quirks=PLAIN, start=CERTAIN):
    for event in events:
        start = after_event(start, event, quirks)
    return start


def moves(possibilities):
    return {move[:2] for each in possibilities for move in each.moves}


def test_a_drag_may_land_or_leave_either_card_held():
    possibilities = after(*DRAG)
    assert {each.board for each in possibilities} == {BOARD, BOARD.apply(MOVE)}
    assert {each.held.source for each in possibilities if each.held} == {0, 2}
    assert is_safe(possibilities, MOVE)


def test_a_missed_release_drops_the_card_where_the_pointer_goes_next():
    assert moves(after(*DRAG, up(OTHER))) == {(0, 2), (0, 3), (2, 3)}
    assert is_safe(after(*DRAG, PARKED), MOVE)


def test_a_frame_of_the_move_rules_out_the_rest_and_a_frame_of_the_old_board_nothing():
    possibilities = after(*DRAG)
    assert after_frame(possibilities, BOARD) == possibilities
    landed = BOARD.apply(MOVE)
    assert after_frame(possibilities, landed) == {Possibility(landed, up(TARGET))}


@pytest.mark.parametrize(
    ("quirk", "events", "slip"),
    [
        ("glides", DRAG, (0, 1)),
        ("stale_press", (up(OTHER), up(SOURCE), down(SOURCE), up(TARGET)), (3, 2)),
        ("stale_drop", (*DRAG[:2], down(EMPTY), PARKED), (0, 1)),
        ("grips_late", (*DRAG[:3], up(Point(TARGET.x + 134, TARGET.y - 150))), (0, 1)),
    ],
)
def test_each_quirk_opens_a_way_to_another_move(quirk, events, slip):
    assert slip not in moves(after(*events))
    assert slip in moves(after(*events, quirks=PLAIN._replace(**{quirk: True})))


def test_time_rules_out_a_missed_release_but_not_a_click():
    for click_carries in (False, True):
        quirks = PLAIN._replace(click_carries=click_carries)
        parked = caught_up(after(*DRAG[:2], PARKED, quirks=quirks), PARKED)
        assert any(each.held for each in parked) == click_carries
