from unittest.mock import Mock

from exabot.terminal.progress import ProgressDisplay
from exabot_solver.search.budget import Progress


def report_at(*times):
    clock = Mock(return_value=0)
    with ProgressDisplay(clock) as display:
        for clock.return_value in times:
            display.update(Progress("building [b]tables", 1234, share=0.5))


def test_quick_work_shows_nothing(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    report_at(0.1, 0.4)
    assert capsys.readouterr() == ("", "")


def test_long_work_prints_a_plain_line_now_and_then(capsys):
    report_at(*range(8))
    assert capsys.readouterr() == ("", "Building [b]tables, 50%, 1,234 positions\n" * 2)


def test_a_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    report_at(1)
    out, err = capsys.readouterr()
    assert not out
    assert "Building [b]tables, 50%" in err
    assert "\x1b[" in err


def test_a_search_shows_its_best_length_and_its_bound(capsys):
    ProgressDisplay(Mock(side_effect=[0, 9, 9])).update(Progress("trying", 1, None, 82, 74))
    assert capsys.readouterr().err == "Trying, best 82, at least 74, 1 position\n"


def test_a_notice_is_printed_at_once(capsys):
    with ProgressDisplay() as display:
        display.update(Progress("building", 0, notice="A table of 519 MB goes to cache."))
    assert capsys.readouterr().err == "A table of 519 MB goes to cache.\n"
