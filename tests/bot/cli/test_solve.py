"""`exabot solve` on text."""

import re
from functools import reduce
from pathlib import Path
from zipfile import ZipFile

import pytest

from exabot_solver import CardMove, parse_board
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.command_line import exabot


def test_a_file_standard_input_and_an_argument_give_one_winning_plan(tmp_path):
    path = tmp_path / "моя игра.txt"
    path.write_text(DEAL, encoding="utf-16")
    results = [
        exabot("solve", source, "--json", stdin=DEAL.encode()) for source in (path, "-", DEAL)
    ]
    for result in results:
        assert (result.code, result.err) == (0, "")
        assert result.json == results[0].json | {"seconds": result.json["seconds"]}
    record = results[0].json
    moves = [CardMove(move["from"], move["to"], tuple(move["cards"])) for move in record["moves"]]
    assert reduce(lambda board, move: board.apply(move), moves, parse_board(DEAL)).won
    assert (record["puzzle"], record["status"], record["optimal"]) == ("solitaire", "solved", True)
    assert record["lower_bound"] == len(moves) < record["expanded"]


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("1 2 3/4 0 6/7 5 8", "1. slide 5 up\n2. slide 8 left\n"),
        ("-1 -5 -7", "1. flip the top 3\n"),
        (IN_PROGRESS, "from the cell to column"),
        ("6 7 2 1 8 9 5 3 4", "Solved in 5 moves, the shortest possible."),
        ("1 2 3", "Already solved"),
    ],
)
def test_moves_are_told_in_words(board, words):
    result = exabot("solve", board)
    assert result.code == 0
    assert words in result.out


def test_a_plan_that_is_not_proved_shortest_says_so():
    assert "not proved shortest" in exabot("solve", "769248135", "--method", "naive").out


def test_an_unsolvable_board_points_to_the_other_goal():
    result = exabot("solve", "1 0/2 3", "--json")
    assert (result.code, result.json["status"], result.json["optimal"]) == (1, "unsolvable", False)
    assert "blank-first" in result.json["message"]
    assert exabot("solve", "1 0/2 3", "--goal", "blank-first", "--json").json["moves"] == [1]


def test_out_of_time_is_unknown():
    result = exabot("solve", DEAL, "--timeout", "0", "--json")
    assert (result.code, result.json["status"]) == (1, "unknown")


def test_a_method_of_another_puzzle_is_refused():
    result = exabot("solve", "3 1 2", "--method", "three-cycle")
    assert result.code == 2
    assert "two-sided" in result.err


@pytest.mark.parametrize(
    "name",
    [
        "shot.png",
        "boards/deal.txt",
        "boards/deal",
        "my deal.txt",
        r"C:\My games\1",
        "a_deal",
        "shot (1).png",
        "shot #2.png",
    ],
)
@pytest.mark.parametrize("options", [[], ["--puzzle", "sliding"]])
def test_a_mistyped_file_name_is_a_missing_file(name, options):
    messages = [f"Error: there is no such file: {spelt}\n" for spelt in (name, Path(name))]
    assert exabot("solve", name, *options) in [(2, "", message) for message in messages]


@pytest.mark.parametrize("text", ["1 2/3 y", IN_PROGRESS.replace("\n", "/") + "x", "", "3 1.x"])
def test_a_mistyped_board_is_not_a_missing_file(text):
    result = exabot("solve", text)
    assert result.code == 2
    assert "file" not in result.err


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b"3 x", "a.txt: line 1: 'x'"),
        ("a.png", b"hello", "not a PNG"),
        ("a.xlsx", b"PK\3\4\0\0\0\0", "neither text nor"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, data, fault):
    (tmp_path / name).write_bytes(data)
    result = exabot("solve", tmp_path / name)
    assert result.code == 2
    assert fault in result.err


@pytest.mark.parametrize("text", [IN_PROGRESS, "1 2 3/4 0 6/7 5 8", '"hello"'])
def test_steps_are_coloured_only_on_a_terminal(text, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    last_step = exabot("solve", text, "--steps").out.split("\n\n")[-2]
    assert parse_board(last_step.partition("\n")[2]).won

    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    coloured = exabot("solve", text, "--steps").out.split("\n\n")[-2]
    assert coloured != last_step
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == last_step


def test_steps_in_json():
    steps = exabot("solve", "3 2 1", "--steps", "--json").json["steps"]
    assert steps == [{"puzzle": "pancake", "stack": [1, 2, 3]}]


def test_a_batch_goes_on_after_a_bad_line():
    lines = b"# boards\n1 2/0 3\n\n2 x\n1 0/2 3\n"
    result = exabot("solve", "--batch", "-", "--json", stdin=lines)
    outcomes = [(record["line"], record["status"]) for record in result.json_lines]
    assert outcomes == [(2, "solved"), (4, "error"), (5, "unsolvable")]
    assert result.code == 2
    in_words = exabot("solve", "--batch", "-", stdin=lines).out.splitlines()
    assert [line.split()[2] for line in in_words] == ["Solved", "Error:", "Unsolvable."]


def test_a_batch_of_valid_boards_is_done_even_if_one_is_unsolvable():
    assert exabot("solve", "--batch", "-", stdin=b"1 2/0 3\n1 0/2 3").code == 0


@pytest.mark.parametrize(("data", "fault"), [(b"", "empty"), (b"\x89PNG\r\n", "is a picture")])
def test_what_is_no_batch_is_refused(data, fault):
    result = exabot("solve", "--batch", "-", stdin=data)
    assert (result.code, result.out) == (2, "")
    assert fault in result.err


@pytest.mark.parametrize("words", [["solve"], ["solve", "--batch"], ["hint"]])
def test_a_report_is_no_board_and_points_to_replay(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EXABOT_COMMAND", "exabot")
    with ZipFile("run.zip", "w") as report:
        report.writestr("summary.json", "{}")
    result = exabot(*words, "run.zip")
    assert result.code == 2
    assert "a report, not a board; to read it: exabot replay run.zip" in result.err
