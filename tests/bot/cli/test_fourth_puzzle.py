"""A new puzzle needs one entry in the solver's table and one in the bot's, and nothing else."""

import pytest

import exabot.puzzles
import exabot_solver.puzzles
from exabot_solver.search.textbook import SEARCHES
from tests.support import command_line, lamps


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(exabot_solver.puzzles.PUZZLES, "lamps", lamps.PUZZLE)
    monkeypatch.setitem(exabot.puzzles.PUZZLES, "lamps", lamps.__name__)


@pytest.mark.parametrize("text", ["@@o@@@", "Evening\n@@o@@@ # five lit", '{"lamps": "@@o@@@"}'])
def test_it_goes_from_text_to_a_printed_plan(text):
    result = command_line.exabot("solve", text)
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith("Puzzle: lamps\n")
    assert "1. press lamp 1\n2. press lamp 5\n\nSolved in 2 moves, the shortest" in result.out


@pytest.mark.parametrize("option", [("--puzzle", "lamps"), ("--method", "press")])
def test_its_name_or_its_own_method_chooses_it(option):
    assert command_line.exabot("solve", "ooo", *option, "--json").json["puzzle"] == "lamps"


def test_it_has_hints_and_batches():
    assert command_line.exabot("hint", "o@@@o", "--json").json["best"] == 2
    batch = command_line.exabot("solve", "--batch", "-", "--json", stdin=b"@@o\no@@")
    assert [record["moves"] for record in batch.json_lines] == [[0], [2]]


def test_it_has_every_search_with_no_code_of_its_own():
    found = command_line.exabot("compare", "-", "--jobs", 1, "--json", stdin=b"@@o@@@").json
    assert [row["method"] for row in found["rows"]] == list(SEARCHES)
    assert {(row["status"], row["shortest"]) for row in found["rows"]} == {("solved", 2)}
