"""Every fault at every mouse event, and every pair, where a slip would be another legal move."""

import pytest

from exabot.puzzles.solitaire.live import hand
from tests.support.injection import BOARDS, GESTURES, cached_vision, injections

FREEZES = (0.05, 0.15, 0.3, 0.6, 1.2)
"""In seconds. They end during the move, the retry, the next move, or a wait for certainty."""


@pytest.fixture(autouse=True)
def vision():
    with cached_vision():
        yield


def harmful(gesture, board, freezes, most_faults):
    runs = list(injections(gesture, board, freezes, most_faults))
    assert max(len(faults) for faults, _ in runs) == most_faults
    return [(faults, harm) for faults, harm in runs if harm]


@pytest.mark.parametrize("gesture", GESTURES)
def test_no_single_fault_does_harm(gesture):
    assert [each for board in BOARDS for each in harmful(gesture, board, FREEZES, 1)] == []


@pytest.mark.parametrize("board", ["faces", "numbers"])
@pytest.mark.parametrize("gesture", GESTURES)
def test_no_pair_of_faults_does_harm(gesture, board):
    assert harmful(gesture, board, [0.3], 2) == []


@pytest.mark.parametrize("gesture", GESTURES)
def test_without_the_rule_faults_make_unplanned_moves(gesture, monkeypatch):
    monkeypatch.setattr(hand, "is_safe", lambda possibilities, planned: True)
    harms = (harm for board in BOARDS for _, harm in injections(gesture, board, [0.3], 2))
    assert any(text.startswith("played") for harm in harms for text in harm)
