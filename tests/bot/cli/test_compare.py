"""`generate`, `compare` and `solve --heuristic`, as a student runs them."""

import csv
import sys

import pytest
from PIL import Image

from exabot_solver import comparing
from tests.support.command_line import exabot

BOARDS = b"1 2 3 / 4 0 6 / 7 5 8\n4 1 3 / 7 2 6 / 0 5 8\n"
TWO_METHODS = ("--method", "bfs", "--method", "A*:misplaced", "--jobs", 1)


@pytest.mark.parametrize(
    "wanted", ["sliding 3x3", "sliding 2x4 --goal snail", "pancake 4", "pancake 9", "solitaire"]
)
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_generated_boards_are_read_back_as_a_batch(wanted, form):
    made = exabot("generate", *wanted.split(), "--count", 3, "--depth", 4, "--seed", 1, *form)
    solved = exabot("solve", "--batch", "-", "--jobs", 1, "--json", stdin=made.out.encode())
    assert [len(record["moves"]) for record in solved.json_lines] == [4, 4, 4]


def test_solve_takes_a_heuristic_and_gives_the_counts():
    options = ("--method", "astar", "--heuristic", "misplaced")
    found = exabot("solve", "1 2 3 / 4 0 6 / 7 5 8", *options, "--json").json
    assert (found["expanded"], found["generated"], found["stored"]) == (2, 7, 7)
    batch = exabot("solve", "--batch", "-", *options, "--json", stdin=BOARDS).json_lines
    assert batch[0]["generated"] == 7
    assert exabot("solve", "3 1 2", *options).code == 2


def test_the_table_has_a_line_for_each_method():
    result = exabot("compare", "-", *TWO_METHODS, stdin=BOARDS)
    heading, blind, guided = map(str.split, result.out.splitlines()[:3])
    assert heading == ["Method", "Solved", "Length", "Expanded", "Stored", "b*", "Seconds"]
    assert (blind[:3], guided[:4]) == (
        ["breadth-first", "2/2", "1.00"],
        ["astar:misplaced", "2/2", "1.00", "4"],
    )


def test_a_method_out_of_time_says_so():
    result = exabot("compare", "-", *TWO_METHODS, "--timeout", 0, stdin=BOARDS)
    assert (result.code, result.out.count("2 out of time")) == (0, 2)


def test_a_bad_board_is_a_row_and_the_rest_go_on():
    result = exabot("compare", "-", *TWO_METHODS, "--json", stdin=BOARDS + b"1 2 3/4 4 6/7 5 0")
    assert [row["status"] for row in result.json["rows"]] == ["solved"] * 4 + ["error"] * 2
    assert (result.code, result.err.count("Error: line 3")) == (2, 1)


def test_ctrl_c_keeps_the_rows_that_are_done(monkeypatch):
    def interrupt_at_the_second_board(entry, *rest, row=comparing._row):
        if entry.line == 2:
            raise KeyboardInterrupt
        return row(entry, *rest)

    monkeypatch.setattr(comparing, "_row", interrupt_at_the_second_board)
    result = exabot("compare", "-", *TWO_METHODS, "--json", stdin=BOARDS)
    assert (result.code, len(result.json["rows"])) == (130, 2)


def test_an_id_stays_text_in_a_spreadsheet(tmp_path):
    ids = ["=1+1", "@x", "007", "1-2", "12", "Zoë"]
    batch = "id,board\n" + "".join(f"{each},1 2 3 / 4 0 6 / 7 5 8\n" for each in ids)
    path = tmp_path / "rows.csv"
    for _ in range(2):  # The second run replaces the first one's table.
        assert (
            exabot("compare", "-", "--method", "a*", "--csv", path, stdin=batch.encode()).code == 0
        )
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert [row["id"] for row in rows] == ["'=1+1", "'@x", "'007", "'1-2", "12", "Zoë"]


def test_the_csv_replaces_no_other_file(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("name,mark\n")
    assert exabot("compare", "-", "--csv", path, stdin=BOARDS).code == 2
    assert path.read_text() == "name,mark\n"


def test_the_plot_has_a_log_scale_and_a_line_through_each_methods_means(tmp_path, monkeypatch):
    figure_type = pytest.importorskip("matplotlib.figure").Figure
    drawn, save = [], figure_type.savefig
    monkeypatch.setattr(figure_type, "savefig", lambda *a, **k: drawn.append(a[0]) or save(*a, **k))
    assert (
        exabot("compare", "-", *TWO_METHODS, "--plot", tmp_path / "p.png", stdin=BOARDS).code == 0
    )
    (axes,) = drawn[0].axes
    lines = dict(zip(*axes.get_legend_handles_labels()[::-1], strict=True))
    assert axes.get_yscale() == "log"
    assert lines["astar:misplaced"].get_xydata().tolist() == [[2, 2], [6, 6]]
    with Image.open(tmp_path / "p.png") as picture:
        assert picture.format == "PNG"


def test_a_plot_without_matplotlib_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = exabot("compare", "-", "--plot", tmp_path / "p.png", stdin=BOARDS)
    assert (result.code, result.out) == (2, "")
    assert "pip install matplotlib" in result.err
