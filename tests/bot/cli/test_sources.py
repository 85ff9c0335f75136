"""Which board and which puzzle a command line means, and what it says when in doubt."""

import json
from pathlib import Path

import pytest

from tests.support.boards import DEAL
from tests.support.command_line import exabot

ONE_LINE = "1 2 3 4 0 5 7 8 6"
TEXTBOOK = "2 8 3/1 6 4/7 0 5"


@pytest.mark.parametrize("kind", ["boards", "readings", "saved"])
def test_the_texts_of_the_reference_data(reference_data, kind):
    folder = reference_data / kind
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        options = expected.get("options", "").split()
        is_batch = "--batch" in options
        source = ["--batch", folder / name] if is_batch else [folder / name]
        result = exabot("solve", *source, *options[is_batch:], "--json")
        records = result.json_lines
        if "error_names" in expected or (expected.get("or_error") and result.code == 2):
            (record,) = records
            assert (result.code, record["status"]) == (2, "error"), name
            message = record["error"].replace(str(folder / name), "")
            assert all(words in message for words in expected.get("error_names", [])), name
            continue
        lengths = [len(r["moves"]) if r["status"] == "solved" else r["status"] for r in records]
        assert (result.code, lengths if is_batch else lengths[0]) == (0, expected["moves"]), name
        assert {record["puzzle"] for record in records} == {expected["puzzle"]}, name


@pytest.mark.parametrize(
    "words", [["solve", ONE_LINE], ["hint", ONE_LINE], ["solve", "--batch", "-"]]
)
def test_two_readings_are_an_error_that_names_the_flags(words):
    result = exabot(*words, stdin=f"{ONE_LINE}\n".encode())
    assert (result.code, result.out) == (2, "")
    assert "add --puzzle sliding" in result.err
    assert "add --puzzle pancake" in result.err


def test_a_late_doubt_in_a_batch_is_an_error_of_its_line():
    lines = ("2 1\n" * 20 + f"{ONE_LINE}\n3 1 2").encode()
    *_, doubt, last = exabot("solve", "--batch", "-", "--json", stdin=lines).json_lines
    assert "--puzzle sliding" in doubt["error"]
    assert (last["puzzle"], last["line"]) == ("pancake", 22)


@pytest.mark.parametrize(
    ("text", "advice"), [("3\n1\n5", "--puzzle pancake"), (f"{DEAL}\n{DEAL}", "use --batch")]
)
def test_a_refusal_gives_its_advice_in_flags(text, advice):
    assert advice in exabot("solve", text).err


@pytest.mark.parametrize("option", [("--goal", "blank-last"), ("--method", "three-cycle")])
def test_a_goal_or_a_method_says_which_puzzle_is_meant(option):
    for source in ([ONE_LINE], ["--batch", "-"]):
        result = exabot("solve", *source, *option, "--json", stdin=ONE_LINE.encode())
        assert (result.json["puzzle"], result.json["status"], result.err) == (
            "sliding",
            "solved",
            "",
        )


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
    assert "cannot be its own goal" in exabot("solve", picture, "--goal", picture).err
    assert exabot("solve", "5 0 4/7 8 1/6 3 2", "--goal", picture, "--json").json["moves"] == [4]


@pytest.mark.parametrize("word", ["mystack", "level12", "helloworld", "блины"])
def test_a_word_is_a_missing_file_unless_an_option_says_that_it_is_a_stack(word):
    result = exabot("solve", word)
    assert (result.code, result.out) == (2, "")
    assert f"no such file: {word}" in result.err
    assert "--puzzle pancake" in result.err
    for arguments in (["-"], [word, "--puzzle", "pancake"], [word, "--method", "naive"]):
        assert exabot("solve", *arguments, stdin=word.encode()).code == 0


def test_a_sliding_method_does_not_make_a_stack_an_eight_puzzle():
    result = exabot("solve", "3 1 2 4 9 5 7 8 6", "--method", "three-cycle")
    assert (result.code, result.out) == (2, "")
    assert "--puzzle sliding" in result.err
