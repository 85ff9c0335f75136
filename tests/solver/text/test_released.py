"""What earlier versions wrote still opens."""

import json
from pathlib import Path

import pytest

from exabot_solver import parse_board

RELEASED = Path(__file__).parents[3] / "fixtures" / "released"


@pytest.mark.parametrize("text", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.name)
def test_a_stored_text_and_its_json_are_the_same_whole_board(text):
    stored = (RELEASED / f"{text.name.partition('.')[0]}.json").read_bytes()
    board = parse_board(text.read_bytes())
    assert board == parse_board(stored)
    assert board.to_json() == json.loads(stored)
