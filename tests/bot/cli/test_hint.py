"""`exabot hint`: on a board, on the screen, and following a game."""

import random
from contextlib import nullcontext
from itertools import count
from unittest.mock import MagicMock, Mock

import numpy as np
import pytest

from exabot.cli.sources import GivenBoard
from exabot.cli.watching import Watcher, watch
from exabot.puzzles import frontend_of, recognize_image
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot.vision.observation import WinBanner
from exabot.vision.pictures import encode_picture, load_picture
from exabot_solver import CardMove, InputError, Sliding, Solution, parse_board, solve
from exabot_solver.solitaire.solving import Advice
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.command_line import exabot
from tests.support.drawings import draw_solitaire
from tests.support.terminal import exabot_on_terminal, on_terminal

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


class PlayedByHand(SimulatedDesktop):
    """Shows each board for two seconds, and then presses Ctrl-C."""

    def __init__(self, *boards):
        self._pictures = [frontend_of(board).drawing().draw(board)[0] for board in boards]
        super().__init__(PracticeTable(iter([parse_board(DEAL)])), self._pictures[0].shape[1::-1])

    def compose(self):
        if self.now() >= 2 * len(self._pictures):
            raise KeyboardInterrupt
        return self._pictures[int(self.now() / 2)]


@pytest.fixture
def on_screen(monkeypatch):
    def show(desktop):
        desktop.game, desktop.strip = MagicMock(box=None, titled=lambda: None), []
        show = desktop.strip.append
        monkeypatch.setattr("exabot.desktop.open_screen", lambda *_: nullcontext(desktop))
        monkeypatch.setattr("exabot.desktop.open_strip", lambda *_: nullcontext(show))
        monkeypatch.setattr("exabot.cli.watching.SystemClock", lambda: desktop)

    return show


def test_hint_reads_the_screen(on_screen):
    on_screen(PlayedByHand(parse_board(IN_PROGRESS)))
    assert exabot("hint", "--wait", 0, "--json") == exabot("hint", IN_PROGRESS, "--json")


@pytest.mark.parametrize(
    ("text", "flags"),
    [("3 5 1 4 2", ["--puzzle", "pancake"]), ("2 8 3/1 6 4/7 0 5", ["--goal", "snail"])],
)
def test_hint_reads_the_other_puzzles_from_the_screen(on_screen, text, flags):
    board = parse_board(text)
    on_screen(PlayedByHand(board))
    assert exabot("hint", *flags, "--json").json == exabot("hint", text, *flags, "--json").json


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_hint_with_no_game_in_view(on_screen, flags):
    desktop = SimulatedDesktop(PracticeTable(iter([parse_board(IN_PROGRESS)])))
    desktop.window = desktop.window.moved(desktop.screen.width - 10, 0)
    on_screen(desktop)
    result = exabot("hint", "--wait", 0, "--json", *flags)
    assert result.code == 3
    assert "No game is in view" in result.json["error"]


def test_watch_follows_each_board_and_warns_once_at_the_move_that_loses(on_screen):
    start = parse_board(DEAL)
    lost = start.apply(MISTAKE)
    boards = start, lost, lost.apply(lost.legal_moves()[0]), parse_board(IN_PROGRESS)
    on_screen(desktop := PlayedByHand(*boards))
    result = exabot("hint", "--watch", "--json")
    *hints, _stop = result.json_lines
    assert result.code == 130
    assert [hint["board"] for hint in hints] == [board.to_json() for board in boards]
    assert [hint["winnable"] for hint in hints] == [True, False, False, True]
    assert result.err.count("the game is lost") == 1
    assert desktop.strip[:2] == ["Best: move a spade from column 8 to column 3", "Thinking..."]
    assert "The last move was to move r7 from column 7 to the cell." in result.err


def test_watch_beeps_for_a_game_that_is_lost_already(on_screen):
    on_screen(PlayedByHand(parse_board(DEAL).apply(MISTAKE)))
    _, shown = exabot_on_terminal("hint", "--watch")
    assert "Warning: the game is lost.\n\a" in shown


def looks_at(*boards):
    """A screen that shows each board for one look, and then Ctrl-C."""
    yield from (board and GivenBoard(board) for board in boards)
    raise KeyboardInterrupt


def test_watch_tells_a_win_once():
    last = parse_board(NEARLY_WON)
    won, banner = last.apply(solve(last).moves[0]), WinBanner(last.puzzle)
    with on_terminal() as terminal, pytest.raises(KeyboardInterrupt):
        watch(Watcher(looks_at(*[last] * 50, *[won] * 3, *[banner] * 3)), None, None, as_json=False)
    assert terminal.getvalue().count("already won") == 1


def shuffled(size, seed):
    board, chance = (
        Sliding(np.roll(np.arange(size * size), -1).reshape(size, size).tolist()),
        random.Random(seed),
    )
    for _ in range(3000):
        board = board.apply(chance.choice(board.legal_moves()))
    return board


def test_a_search_is_dropped_when_its_board_goes():
    hard, easy = shuffled(5, 1), parse_board("1 2/0 3")
    given, hint = Watcher(looks_at(hard, None, *[easy] * 50)).current_hint(timeout=600)
    assert (given.board, hint.solution.moves) == (easy, (3,))


def test_a_player_who_follows_the_hint_gets_the_rest_of_the_same_plan():
    boards = [shuffled(6, 2)]
    hints = Watcher(GivenBoard(boards[-1]) for _ in count()).hints(timeout=0)
    plan = next(hints)[1].solution.moves
    boards.append(boards[0].apply(plan[0]).apply(plan[1]))
    given, hint = next(hints)
    assert (given.board, hint.solution.moves) == (boards[1], plan[2:])
