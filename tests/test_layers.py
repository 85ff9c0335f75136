"""Imports point one way, and only a puzzle's own folder knows it."""

import ast
from pathlib import Path

import pytest

from exabot.puzzles import PUZZLES

ROOT = Path(__file__).parent.parent
BOT_LAYERS = ["cli", "reports", "puzzles", "play", "drawing", "vision", "desktop"]
"""Each may import only those after it, and the table of puzzles."""


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ((*node.module.split("."), alias.name) for alias in node.names)


IMPORTS = [
    (path.relative_to(ROOT / top).with_suffix("").parts, imported)
    for top in ("bot", "solver")
    for path in (ROOT / top).rglob("*.py")
    for imported in imports_in(path)
]
"""Pairs of dotted names, as tuples: the module, and what it imports."""


def puzzle_in(name):
    """The puzzle whose folder holds the name, or whose class it is."""
    if name[0] not in ("exabot", "exabot_solver"):
        return None
    folder = name[2:3] if name[1:2] == ("puzzles",) else name[1:2]
    exported = {
        "Solitaire": "solitaire",
        "CardMove": "solitaire",
        "Sliding": "sliding",
        "Pancakes": "pancake",
    }
    return next(
        (exported.get(part, part) for part in folder if part in (*PUZZLES, *exported)), None
    )


def offenders(is_wrong):
    return sorted({f"{'.'.join(a)} imports {'.'.join(b)}" for a, b in IMPORTS if is_wrong(a, b)})


def test_only_the_tables_and_the_public_api_import_a_puzzle_from_outside():
    allowed = [("exabot_solver", "puzzles"), ("exabot_solver", "__init__"), ("exabot", "api")]
    assert not offenders(lambda a, b: puzzle_in(b) not in (None, puzzle_in(a)) and a not in allowed)


def test_the_solver_needs_neither_the_bot_nor_its_libraries():
    banned = ("exabot", "exabot_templates", "cv2", "PIL", "typer", "rich")
    assert not offenders(lambda a, b: a[0] == "exabot_solver" and b[0] in banned)


def test_the_search_core_needs_nothing_else_of_the_solver():
    assert not offenders(
        lambda a, b: (
            a[1] == "search"
            and b[0] == "exabot_solver"
            and b[1] not in ("search", "errors", "solution")
        )
    )


def test_only_the_desktop_knows_the_screen_and_the_mouse():
    assert not offenders(lambda a, b: b[0] in ("mss", "pyautogui", "Xlib") and a[1] != "desktop")


@pytest.mark.parametrize("layer", BOT_LAYERS)
def test_no_layer_imports_one_above_it(layer):
    above = BOT_LAYERS[: BOT_LAYERS.index(layer)]

    def reaches_up(module, imported):
        is_table = imported[1:2] == ("puzzles",) and not puzzle_in(imported)
        return (
            module[:2] == ("exabot", layer)
            and imported[:2] in [("exabot", name) for name in above]
            and not is_table
        )

    assert not offenders(reaches_up)
