"""`exabot hint` on a screen in memory, whose captures show exabot's own marks too."""

import random
import re
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest

from exabot.cli.overlay import Overlay
from exabot.cli.watching import Display
from exabot.desktop.strip_window import paint
from exabot.geometry import Box
from exabot.play.devices import Frame, Screen
from exabot.play.game import ScreenReader
from exabot.puzzles import frontend_of
from exabot.puzzles.marks import BEST_COLOUR, LOSING_COLOUR
from exabot.puzzles.solitaire.drawing import close_up
from exabot.puzzles.solitaire.drawing.scene import carrying
from exabot_solver import CardMove, Sliding, parse_board, solve
from exabot_solver.solitaire.solving import Advice
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.command_line import exabot
from tests.support.solitaires import endgame, played
from tests.support.terminal import exabot_on_terminal

START = parse_board(DEAL)
BEST = solve(START).moves[0]
MISTAKE = CardMove(6, 9, ("r7",))
"""The one move that loses the deal."""


def scene(shown, seconds=1, *, button=False, cover=None, absence=None):
    """A board or a picture, and how long it stays."""
    picture = (
        shown if isinstance(shown, np.ndarray) else frontend_of(shown).drawing().draw(shown)[0]
    )
    return SimpleNamespace(**locals())


class Desktop(Screen):
    """The screen and the clock. It plays the scenes, and then presses Ctrl-C."""

    def __init__(self, scenes):
        self.scenes = [
            each if isinstance(each, SimpleNamespace) else scene(each) for each in scenes
        ]
        self.box = Box.of(self.scenes[0].picture)
        self.game = MagicMock()
        self.game.system.button_is_down = lambda: self.scene.button
        self.history = [(0, "", None)]
        """The time of each change, with the strip's words and the marks from then on."""
        self._now, self._composed = 0.0, (None, None, None)

    @property
    def scene(self):
        left = self._now
        for each in self.scenes:
            if (left := left - each.seconds) < 0:
                self.game.window = None if "closed" in (each.absence or "") else "window"
                return each
        raise KeyboardInterrupt

    def show_words(self, words):
        self.history.append((self._now, words, self.history[-1][2]))

    def show_marks(self, box, polygons):
        self.history.append((self._now, self.history[-1][1], box and polygons))

    def at(self, time):
        """The strip's words and the marks' colours."""
        _, words, polygons = [each for each in self.history if each[0] <= time][-1]
        return words, {colour for _, colour in polygons or ()} & {BEST_COLOUR, LOSING_COLOUR}

    def grab(self, region):
        part, shown = region.widened.overlap(self.box), self.scene
        if self._composed[0] is not shown or self._composed[1] is not self.history[-1][2]:
            self._composed = shown, self.history[-1][2], self._compose(shown, self.history[-1][2])
        covers = (shown.cover,) if shown.cover else ()
        return Frame(self._composed[2][part.slices], part, covers, retake=lambda: None)

    def _compose(self, shown, polygons):
        image = shown.picture[..., :3] * np.uint8(not shown.absence)
        if polygons:
            layer = np.asarray(paint(self.box, polygons, 1))
            np.copyto(image, layer[..., 2::-1], where=layer[..., 3:] > 0)
        if shown.cover:
            image[shown.cover.slices] = 0
        return image

    def areas(self):
        return [self.box]

    def absence(self):
        return self.scene.absence

    def now(self):
        return self._now

    def sleep(self, seconds):
        self._now += seconds


@pytest.fixture
def on_screen(monkeypatch):
    def show(*scenes):
        desktop = Desktop(scenes)
        for name, value in {
            "desktop.open_screen": desktop,
            "desktop.open_strip": desktop.show_words,
            "open_overlay": Overlay(desktop, desktop.show_marks),
            "desktop.stop_on_escape": True,
            "looking_for": None,
        }.items():
            monkeypatch.setattr(f"exabot.cli.watching.{name}", lambda *_, v=value: nullcontext(v))
        monkeypatch.setattr("exabot.cli.watching.SystemClock", lambda: desktop)
        return desktop

    return show


def watch(*flags):
    result = exabot("hint", "--watch", "--json", *flags)
    *lines, _stop = result.json_lines
    assert result.code == 130, result.err
    return lines, result.err


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (IN_PROGRESS, []),
        ("3 5 1 4 2", ["--puzzle", "pancake"]),
        ("2 8 3/1 6 4/7 0 5", ["--goal", "snail"]),
    ],
)
def test_one_hint_reads_the_screen(on_screen, text, flags):
    on_screen(parse_board(text))
    assert exabot("hint", *flags, "--json").json == exabot("hint", text, *flags, "--json").json


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_with_no_game_in_view(on_screen, flags):
    on_screen(np.zeros((400, 400, 3), np.uint8))
    result = exabot("hint", "--wait", 0, "--json", *flags)
    assert (result.code, "No game is in view" in result.json["error"]) == (3, True)


@pytest.mark.parametrize(
    "board",
    [endgame(2, 6), parse_board("4 1 3/7 2 6/0 5 8"), parse_board("3 5 1 4 2")],
    ids=lambda board: board.puzzle,
)
def test_each_move_is_read_under_the_marks_and_soon_gets_its_own(on_screen, board):
    moves = solve(board).moves
    boards = [played(board, moves[:made]) for made in range(len(moves) + 1)]
    desktop = on_screen(*(scene(each, 0.5) for each in boards))
    lines, _ = watch("--puzzle", board.puzzle)
    assert [line["board"] for line in lines[:-1]] == [each.to_json() for each in boards[:-1]]
    assert [line["played"] for line in lines[1:]] == list(map(frontend_of(board).move_json, moves))
    assert {line["verdict"] for line in lines[1:]} == {"shortest"}
    for made in range(len(moves)):
        words, colours = desktop.at(made / 2 + 0.25)
        assert (f"| {len(moves) - made} move" in words, BEST_COLOUR in colours) == (True, True)
    assert desktop.at(99) == ("Still the shortest. The game is won.", set())
    # Marks that upset the reading would be drawn over and over.
    assert len({id(polygons) for *_, polygons in desktop.history if polygons}) == len(moves)


def test_a_detour_is_counted_and_a_whole_row_of_tiles_is_judged_together(on_screen):
    start = parse_board("1 2 3/4 5 6/0 7 8")
    desktop = on_screen(start, played(start, [4]), played(start, [4, 5, 6]))
    _, detour, row = watch("--puzzle", "sliding")[0]
    assert (detour["played"], detour["verdict"], detour["longer_by"]) == (4, "longer", 2)
    assert (row["played"], row["verdict"], row["longer_by"]) == (None, "longer", 4)
    assert desktop.at(1.5)[0].startswith("Longer by 2 moves. Best: slide 4 up")


def test_a_loss_is_named_once_and_can_be_tried_again(on_screen):
    safe = next(
        move
        for move in START.legal_moves()
        if START.apply(move).allows(MISTAKE)
        and solve(played(START, [move, MISTAKE])).status == "unsolvable"
    )
    lost = played(START, [safe, MISTAKE])
    later = lost.apply(lost.legal_moves()[0])
    desktop = on_screen(START, START.apply(safe), lost, later, parse_board(IN_PROGRESS))
    lines, notes = watch()
    assert [line.get("verdict") for line in lines[2:]] == ["losing", "losing", None]
    assert notes.count("the game is lost") == 1
    assert desktop.at(2.5) == desktop.at(3.5)
    assert re.fullmatch(
        r"Lost by the red 7 into the cell\. .* would have won\.", desktop.at(3.5)[0]
    )
    assert desktop.at(4.5)[0].startswith("Best: ")
    offered = re.findall(r"demo --manual ['\"](.*)['\"]", notes)
    assert list(map(parse_board, offered)) == [START, START.apply(safe)]


def test_it_beeps_for_a_game_that_is_lost_already(on_screen):
    on_screen(START.apply(MISTAKE))
    _, shown = exabot_on_terminal("hint", "--watch")
    assert "Warning: the game is lost.\n\a" in shown


def test_warn_only_keeps_the_best_move_to_itself(on_screen):
    desktop = on_screen(START)
    result = exabot("hint", "--watch", "--warn-only")
    assert desktop.at(1) == ("1 move would lose.", {LOSING_COLOUR})
    assert "r7 from column 7 to the cell" in result.out
    assert "spade" not in result.out


def test_a_move_that_could_not_be_judged_is_not_called_safe(on_screen, monkeypatch):
    advice = Advice(solve(START), {BEST: 32}, losing=(), undecided=(MISTAKE,))
    monkeypatch.setattr("exabot.puzzles.solitaire.frontend.advise", lambda *_: advice)
    desktop = on_screen(START)
    watch("--warn-only")
    assert "1 could not be judged" in desktop.at(1)[0]


def test_picture_tiles_get_a_direction_and_no_number(on_screen, monkeypatch):
    board = parse_board("1 2 3/4 5 6/0 7 8")
    read = frontend_of(board).read
    reader = ScreenReader(lambda image: replace(read(image), numbered=False))
    monkeypatch.setattr("exabot.cli.watching.live_game", lambda puzzle, goal: reader)
    desktop = on_screen(board)
    watch("--puzzle", "sliding")
    assert desktop.at(1)[0].startswith("Best: slide a tile left")


def test_the_arrow_stays_while_the_cards_are_carried(on_screen):
    in_the_air = scene(close_up().draw(carrying(START, BEST, 0.5)), 2, button=True)
    held_over_its_place = scene(START.apply(BEST), button=True)
    desktop = on_screen(START, in_the_air, held_over_its_place, START)
    assert len(watch()[0]) == 1
    assert desktop.at(2.5) == desktop.at(3.9) == desktop.at(0.9)
    assert desktop.at(0.9)[1] == {BEST_COLOUR, LOSING_COLOUR}


@pytest.mark.parametrize(
    ("gone", "words"),
    [
        ({"absence": "the game's window is minimised"}, "the game's window is minimised"),
        ({"cover": Box(500, 330, 300, 300), "button": True}, "another window covers the game"),
        ({"cover": Box(500, 500, 30, 30)}, "another window covers the game"),
        ({"shown": close_up().draw(carrying(START, BEST, 0.5))}, "a moving card"),
    ],
)
def test_the_marks_go_with_the_board_and_the_strip_says_why(on_screen, gone, words):
    desktop = on_screen(START, scene(**{"shown": START} | gone), scene(START, 2))
    assert len(watch()[0]) == 1
    assert desktop.at(1.45)[1] == set()
    assert desktop.at(1.45)[0].startswith(f"Waiting: {words}")
    assert desktop.at(3.9) == desktop.at(0.9)


def test_the_strip_leaves_out_the_codes_in_a_fault():
    display = Display(MagicMock(), show_words := MagicMock())
    display.withdraw("the sliding board around (12, 135) is not certain: tile 7 shows twice")
    show_words.assert_called_with("Waiting: the sliding board is not certain.")


@pytest.mark.parametrize(("seconds", "code"), [(8, 130), (12, 3)])
def test_only_a_game_that_stays_closed_ends_it(on_screen, seconds, code):
    board = parse_board("1 2 3/4 5 6/0 7 8")
    on_screen(board, scene(board, seconds, absence="the game's window is closed"), board)
    assert exabot("hint", "--watch", "--puzzle", "sliding").code == code


def shuffled(size, seed):
    board = Sliding(np.roll(np.arange(size * size), -1).reshape(size, size).tolist())
    chance = random.Random(seed)
    for _ in range(3000):
        board = board.apply(chance.choice(board.legal_moves()))
    return board


def test_a_search_is_dropped_when_its_board_goes(on_screen, monkeypatch):
    hard = shuffled(5, 1)
    easy = Sliding(np.reshape([*range(1, 24), 0, 24], (5, 5)).tolist())
    desktop = on_screen(hard, scene(easy, 1e6))
    monkeypatch.setattr(desktop, "now", lambda: desktop.sleep(0.05) or desktop._now)
    assert exabot("hint", "--puzzle", "sliding", "--timeout", 600, "--json").json["moves"] == [24]


def test_a_player_who_follows_a_hurried_plan_gets_the_rest_of_it(on_screen):
    board = shuffled(5, 2)
    plan = solve(board, timeout=0, light=True).moves
    on_screen(board, played(board, plan[:2]))
    first, second, *_ = watch("--puzzle", "sliding", "--timeout", 0)[0]
    assert (first["optimal"], second["moves"]) == (False, first["moves"][2:])


def test_a_step_off_a_hurried_plan_costs_no_more_than_the_step_back(on_screen):
    board = shuffled(5, 2)
    on_screen(board, *(each for move in board.legal_moves() for each in (board.apply(move), board)))
    lines, _ = watch("--puzzle", "sliding", "--timeout", 0)
    assert max(line.get("longer_by", 0) for line in lines) == 2
