"""The live path on the real game: its recording, and stills from it."""

from functools import cache
from itertools import groupby, pairwise

import cv2
import pytest

from exabot.devices import Frame
from exabot.drawing.sprite import slices_of
from exabot.errors import StoppedError
from exabot.pictures import load_picture
from exabot.play.listener import Listener
from exabot.play.tracker import Tracker
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.game import SolitaireGame
from exabot.shapes import Box, Point
from exabot.vision.observation import WinBanner
from exabot_solver import solve
from tests.support.faulty_game import Run
from tests.support.live_tables import is_clear
from tests.support.screenshots import outcome


class Stills:
    """A desktop that shows what it is given, and ends the run at the first press."""

    def __init__(self, image=None):
        self.image, self.time, self.pointer = image, 0, Point(5, 5)

    def areas(self):
        return [Box(0, 0, *self.image.shape[1::-1])]

    def grab(self, region):
        region = Box(*map(round, region))
        return Frame(self.image[slices_of(region)], region)

    def position(self):
        return self.pointer

    def check(self):
        pass

    def move(self, point):
        self.pointer = point

    def press(self):
        raise StoppedError

    def release(self):
        pass

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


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


@cache
def watched(path):
    """For each frame: what `recognize` reads (every fourth), what a run reads, and if it presses."""
    video, desktop, game, results = cv2.VideoCapture(str(path)), Stills(), SolitaireGame(), []
    tracker, verdicts = Tracker(game, desktop, desktop, Listener()), {}
    game.plan = lambda seen, _, plan=game.plan: (
        verdicts.get(seen.board) or verdicts.setdefault(seen.board, plan(seen, lambda _: None))
    )
    while (frame := video.read())[0]:
        desktop.image = frame[1]
        desktop.sleep(1 / video.get(cv2.CAP_PROP_FPS))
        seen = tracker.look()
        presses = seen is not None and is_clear(game.check_first_press, seen)
        recognized = outcome(desktop.image) if len(results) % 4 == 0 else "refused"
        results.append((recognized, seen and seen.board, presses))
    return results


@pytest.fixture
def recording(reference_data):
    return watched(reference_data / "recording" / "two-games.mp4")


def fewest_moves_between(earlier, later, most):
    boards = {earlier}
    for moves in range(1, most + 1):
        boards = {board.apply(move) for board in boards for move in board.legal_moves()}
        if later in boards:
            return moves
    return None


def test_the_recording_is_two_legal_games_both_won(recording):
    boards = [board for board, _ in groupby(board for _, board, _ in recording if board)]
    stretches = [list(run) for _, run in groupby(boards, lambda b: isinstance(b, WinBanner))]
    assert [isinstance(run[0], WinBanner) for run in stretches][-4:] == [False, True] * 2
    for game in stretches[-4::2]:
        assert len(game) >= 15
        for earlier, later in pairwise(game):
            assert fewest_moves_between(earlier, later, most=6), (earlier, later)


def test_nearly_every_frame_that_can_be_read_would_be_played(recording):
    played = [presses for recognized, _, presses in recording if recognized != "refused"]
    print(
        sum(played),
        len(played),
        sum(p for *_, p in recording),
        sum(b is not None for _, b, _ in recording),
    )
    assert len(played) > 100
    assert sum(played) >= 0.95 * len(played)
