"""Programs written for the first release keep working, and the files that it saved still open."""

import inspect
import json
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest

from exabot_solver import parse_board
from tests.support.command_line import exabot

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "fixtures" / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_text(encoding="utf-8"))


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


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.name)
def test_a_saved_board_opens_whole(path):
    saved = (RELEASED / f"{path.name.partition('.')[0]}.json").read_bytes()
    for data in (path.read_bytes(), saved):
        assert parse_board(data).to_json() == json.loads(saved)
        assert exabot("solve", "-", stdin=data)[::2] == (0, "")
