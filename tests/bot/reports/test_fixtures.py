"""Every report under fixtures/reports is read as it was, but for the corrections beside it."""

import json
from pathlib import Path

import pytest

from exabot.reports.reader import open_report
from exabot.reports.replay import agree, compare
from tests.support.reports import edit_frame, moments_in

FOLDER = Path(__file__).parents[3] / "fixtures" / "reports"


def misread_frames(path):
    answers = path.with_suffix(".json")
    corrections = json.loads(answers.read_bytes())["differences"] if answers.exists() else []
    right = {each["frame"]: each["now"] for each in corrections}
    with open_report(path) as report:
        comparison = compare(report)
    if not comparison.frames:
        pytest.skip("this report has no pictures")
    now = {each.frame: each.now for each in comparison.differences}
    both = now.keys() & right.keys()
    return sorted((now.keys() ^ right.keys()) | {n for n in both if not agree(right[n], now[n])})


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.zip")), ids=lambda path: path.stem)
def test_todays_reader_gives_the_right_answers(path):
    assert misread_frames(path) == []


def test_a_difference_fails_until_it_is_given_as_the_right_answer(tmp_path):
    path = tmp_path / "fault.zip"
    path.write_bytes((FOLDER / "practice-table.zip").read_bytes())
    right = moments_in(path, "frame")[0].fields["reading"]
    edit_frame(path, 1, reading={"refusal": "a fault"})
    assert misread_frames(path) == [1]
    path.with_suffix(".json").write_text(json.dumps({"differences": [{"frame": 1, "now": right}]}))
    assert misread_frames(path) == []
