"""The live path on the real game: its recording, and stills from it."""

from itertools import groupby, pairwise

import pytest

from exabot.errors import StoppedError
from exabot.puzzles.solitaire import layout
from exabot.vision.observation import WinBanner
from exabot.vision.pictures import load_picture
from exabot_solver import solve
from tests.support.faulty_game import Run
from tests.support.recording import Stills, watch_recording
from tests.support.screenshots import outcome


@pytest.mark.parametrize("pace", [0, 0.2])
@pytest.mark.parametrize("name", ["cell-taken", "deal", "four-locked", "two-locked", "won"])
def test_shown_a_still_it_presses_the_right_place(reference_data, name, pace):
    desktop = Stills(load_picture(reference_data / "screens" / "solitaire" / f"video-{name}.png"))
    with pytest.raises(StoppedError):
        Run(desktop, pace=pace, patience=1).play()
    wanted = layout.NEW_GAME
    if (board := outcome(desktop.image)) != "won":
        move = solve(board).moves[0]
        row = len(board.piles[move.source]) - len(move.cards)
        wanted = layout.card_box(move.source, row)._replace(height=layout.ROW_PITCH)
    assert wanted.contains(desktop.pointer)


def fewest_moves_between(earlier, later, most):
    boards = {earlier}
    for moves in range(1, most + 1):
        boards = {board.apply(move) for board in boards for move in board.legal_moves()}
        if later in boards:
            return moves
    return None


def test_the_recording_is_followed_through_two_legal_games_and_both_wins(reference_data):
    frames = watch_recording(reference_data, recognize_every=7)
    boards = [board for board, _ in groupby(frame.board for frame in frames if frame.board)]
    stretches = [list(run) for _, run in groupby(boards, lambda b: isinstance(b, WinBanner))]
    assert [isinstance(run[0], WinBanner) for run in stretches] == [False, True] * 2
    for game in stretches[::2]:
        assert len(game) >= 15
        for earlier, later in pairwise(game):
            assert fewest_moves_between(earlier, later, most=6), (earlier, later)
    accepted = [frame.is_accepted for frame in frames if frame.is_recognized]
    assert len(accepted) > 70
    assert sum(accepted) >= 0.95 * len(accepted)
