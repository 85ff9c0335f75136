"""Which board and which puzzle a command line means, and what it says when in doubt."""

import json
from pathlib import Path

import pytest

from tests.support.boards import DEAL
from tests.support.command_line import exabot

ONE_LINE = "1 2 3 4 0 5 7 8 6"
TEXTBOOK = "2 8 3/1 6 4/7 0 5"


def test_the_board_files_of_the_reference_data(reference_data):
    folder = reference_data / "boards"
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        options = expected.get("options", "").split()
        is_batch = "--batch" in options
        source = ["--batch", folder / name] if is_batch else [folder / name]
        result = exabot("solve", *source, *options[is_batch:], "--json")
        lengths = [len(record["moves"]) for record in result.json_lines]
        assert (result.code, lengths if is_batch else lengths[0]) == (0, expected["moves"]), name
        assert {record["puzzle"] for record in result.json_lines} == {expected["puzzle"]}, name
        assert expected.get("warns", "") in result.json_lines[0].get("warning", ""), name


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_a_warning_names_the_flag_in_json_and_on_standard_error(command):
    assert "--puzzle sliding" in exabot(command, ONE_LINE, "--json").json["warning"]
    result = exabot(command, ONE_LINE)
    assert "--puzzle sliding" in result.err
    assert "pancake" in result.out


def test_a_batch_warns_once_and_names_the_puzzle_on_each_line():
    lines = f"2 1\n{ONE_LINE}\n{ONE_LINE}\n1 2/0 3".encode()
    records = exabot("solve", "--batch", "-", "--json", stdin=lines).json_lines
    assert ["warning" in record for record in records] == [False, True, False, False]
    result = exabot("solve", "--batch", "-", stdin=lines)
    assert result.err.count("--puzzle sliding") == 1
    assert (result.out.count("pancake"), result.out.count("sliding")) == (3, 1)


@pytest.mark.parametrize(
    ("text", "advice"), [("3\n1\n5", "--puzzle pancake"), (f"{DEAL}\n{DEAL}", "use --batch")]
)
def test_a_refusal_gives_its_advice_in_flags(text, advice):
    assert advice in exabot("solve", text).err


@pytest.mark.parametrize("option", [("--goal", "blank-last"), ("--method", "astar")])
def test_a_goal_or_a_method_says_which_puzzle_is_meant(option):
    for source in ([ONE_LINE], ["--batch", "-"]):
        result = exabot("solve", *source, *option, "--json", stdin=ONE_LINE.encode())
        assert (result.json["moves"], result.json["directions"], result.err) == ([5, 6], "LU", "")


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["3 1 2", "--goal", "snail"], "pancake board has no choice of goals"),
        ([DEAL, "--goal", "blank-last"], "solitaire board has no choice of goals"),
        ([ONE_LINE, "--goal", "snail", "--puzzle", "pancake"], "no choice of goals"),
        ([ONE_LINE, "--goal", "snail", "--method", "naive"], "does not fit a sliding board"),
        ([ONE_LINE, "--goal", "spiral"], "blank-last, blank-first, snail or a board"),
        ([ONE_LINE, "--goal", "goal.txt"], "no such file"),
        ([ONE_LINE, "--jobs", "2"], "for --batch"),
        ([ONE_LINE, "--method", "magic"], "does not fit any board"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(arguments, fault):
    result = exabot("solve", *arguments)
    assert (result.code, result.out) == (2, "")
    assert fault in result.err


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_a_goal_is_a_name_a_text_or_a_file(command, tmp_path):
    (tmp_path / "goal").write_text("3\n1 2 3\n8   4\n7 6 5", encoding="utf-16")
    for goal in ("snail", "1 2 3/8 0 4/7 6 5", tmp_path / "goal"):
        record = exabot(command, TEXTBOOK, "--goal", goal, "--json").json
        assert (record["moves"], record["directions"]) == ([6, 8, 2, 1, 8], "DDRUL")


def test_a_picture_takes_a_goal_and_can_be_one():
    picture = Path(__file__).parents[3] / "fixtures" / "sliding" / "3x3.png"
    assert exabot("solve", picture, "--goal", picture, "--json").json["moves"] == []
    assert exabot("solve", "5 0 4/7 8 1/6 3 2", "--goal", picture, "--json").json["moves"] == [4]


@pytest.mark.parametrize(
    ("word", "warns"),
    [("deal", "no file"), ("level12", "no file"), ("mondy", "monday.txt"), ("helloworld", "")],
)
def test_a_word_that_looks_like_a_file_name_is_solved_with_a_warning(
    word, warns, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "monday.txt").touch()
    result = exabot("solve", word)
    assert (result.code, bool(result.err)) == (0, bool(warns))
    assert warns in result.err
    assert exabot("solve", word, "--puzzle", "pancake").err == ""
