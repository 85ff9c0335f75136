"""Programs written for the first release keep working, and the files that it saved still open."""

import inspect
import json
import shlex
from contextlib import nullcontext
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import Mock

import pytest

from exabot.errors import NotReadyError
from exabot_solver import parse_board
from tests.support.command_line import exabot
from tests.support.faulty_game import desktop_with
from tests.support.solitaires import endgame

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "fixtures" / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_text(encoding="utf-8"))
TALLY = {"wins": int, "redeals": int, "moves": int, "retries": int, "seconds": float}
PLAN = INTERFACE["results"]["solve fixtures/released/solitaire.txt"]["fields"]


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["signatures"].items())
def test_each_released_call_still_binds(name, parameters):
    offered = resolve_name(name)
    if parameters is None:
        return
    signature = inspect.signature(offered)
    own = ["self"] if "self" in signature.parameters else []
    names = [parameter.strip("*=") for parameter in parameters]
    positional = own + [parameter.strip("=") for parameter in parameters if "*" not in parameter]
    required = own + [parameter.strip("*") for parameter in parameters if "=" not in parameter]

    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **{name: None for name in names if name not in positional})
    signature.bind(**dict.fromkeys(required))


@pytest.mark.parametrize(("command", "flags"), INTERFACE["flags"].items())
def test_each_released_flag_is_still_offered(command, flags):
    assert set(flags) <= set(exabot(command, "--help").out.split())


@pytest.mark.parametrize(("arguments", "released"), INTERFACE["results"].items())
def test_each_released_json_field_is_still_given(arguments, released, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = exabot(*shlex.split(arguments), "--json")
    assert result.code == released["exit"]
    assert set(released["fields"]) <= set(result.json)


@pytest.fixture
def desktop(monkeypatch):
    """A game in memory for `run`, and no display for `demo` and `doctor`."""
    desktop = desktop_with(endgame(1, 3))
    monkeypatch.setattr("exabot.cli.run.open_desktop", lambda *_: nullcontext([desktop] * 2))
    monkeypatch.setattr("exabot.cli.run.open_screen", lambda *_: nullcontext(desktop))
    monkeypatch.setattr("exabot.cli.run.SystemClock", lambda: desktop)
    for name in ("exabot.cli.demo.open_desktop", "exabot.desktop.doctor.open_screen"):
        monkeypatch.setattr(name, Mock(side_effect=NotReadyError("No display.\nStart one.")))


def kinds(record):
    return {name: type(value) for name, value in record.items()}.items()


@pytest.mark.usefixtures("desktop")
@pytest.mark.parametrize(
    ("arguments", "code", "wins"),
    [("run", 0, 1), ("run --puzzle sliding --wait 0", 3, 0), ("demo --seed 1", 0, 1)],
)
def test_a_run_still_ends_with_the_released_tally(arguments, code, wins):
    result = exabot(*arguments.split(), "--json")
    assert (result.code, result.json["wins"]) == (code, wins)
    assert kinds(result.json) >= TALLY.items()


@pytest.mark.usefixtures("desktop")
def test_a_dry_run_still_gives_the_board_and_the_plan():
    result = exabot("run", "--dry-run", "--json")
    assert result.code == 0
    assert kinds(result.json) >= TALLY.items()
    assert set(result.json["board"]) >= {"puzzle", "columns", "cell", "won"}
    assert set(result.json["plan"]) >= set(PLAN)


@pytest.mark.usefixtures("desktop")
def test_doctor_still_gives_the_released_checks():
    result = exabot("doctor", "--json")
    assert (result.code, result.json["ready"]) == (3, False)
    failed = {"name": "display", "ok": False, "detail": "No display.", "advice": "Start one."}
    assert result.json["checks"][-1].items() >= failed.items()


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.name)
def test_a_saved_board_opens_whole(path):
    saved = (RELEASED / f"{path.name.partition('.')[0]}.json").read_bytes()
    for data in (path.read_bytes(), saved):
        assert parse_board(data).to_json() == json.loads(saved)
        assert exabot("solve", "-", stdin=data)[::2] == (0, "")
