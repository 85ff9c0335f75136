"""`solve --html`, mostly in a real browser. exabot's own readers say what the page shows."""

import json
import math
import random
from itertools import chain

import cv2
import numpy as np
import pytest

from exabot.geometry import Point
from exabot.puzzles import frontend_of, recognize_image
from exabot.vision.pictures import decode_picture, encode_picture
from exabot_solver import Pancakes, Sliding, parse_board, solve
from exabot_solver.board import replay
from exabot_solver.solitaire.rules import shuffled_deals
from tests.support.browser import emulate_phone, start_chromium, tap
from tests.support.command_line import exabot
from tests.support.styles.picture_tiles import TileStyle, painting

DEAL = str(next(shuffled_deals(seed=0)))
GRID = "4 1 3/7 2 6/5 8 0"
STACK = "3 6 1 5 2 4"
EACH_PUZZLE = pytest.mark.parametrize("text", [DEAL, GRID, STACK], ids=["deal", "grid", "stack"])
PHONE = 390, 664
ARROW_RIGHT, ARROW_LEFT, HOME, END = "\ue014", "\ue012", "\ue011", "\ue010"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as browser:
        browser.implicitly_wait(30)
        yield browser


@pytest.fixture
def opened(chromium, tmp_path):
    """`opened(BOARD, OPTIONS...)` writes a page and opens it on a phone. It gives the browser."""

    def open_page(*arguments, size=PHONE):
        assert exabot("solve", *arguments, "--html", tmp_path / "plan.html").code == 0
        emulate_phone(chromium, *size)
        chromium.get((tmp_path / "plan.html").as_uri())
        return chromium

    yield open_page
    # A script's error is logged, and so is any request, since the page's policy blocks them all.
    assert chromium.get_log("browser") == []


def text_of(page, name):
    return page.find_element("id", name).text


def press(page, keys):
    page.switch_to.active_element.send_keys(keys)


def without_marks(page):
    page.execute_script("document.getElementById('marks').style.visibility = 'hidden'")
    picture = decode_picture(page.get_screenshot_as_png())
    page.execute_script("document.getElementById('marks').style.visibility = ''")
    return picture


def arrow_on_screen(page):
    corners = page.execute_script(
        """const arrow = document.getElementById('marks').lastChild;
        return Array.from(arrow.points, corner => corner.matrixTransform(arrow.getScreenCTM()))
            .map(({x, y}) => [x * devicePixelRatio, y * devicePixelRatio])"""
    )
    return Point(*np.mean([corners[0], corners[-1]], axis=0)), Point(*corners[3])


@pytest.mark.live
@EACH_PUZZLE
def test_the_page_shows_each_board_with_an_arrow_for_its_move(text, opened):
    board = parse_board(text)
    moves, drawing = solve(board).moves, frontend_of(board).drawing()
    boards = [board, *replay(board, moves)]
    page, made = opened(text, size=(800, 450)), 0
    for wanted in (len(moves) - 1, len(moves) // 2):
        press(page, ARROW_RIGHT * (wanted - made) + ARROW_LEFT * (made - wanted))
        made = wanted
        seen = recognize_image(without_marks(page))
        assert seen.board == boards[made]
        assert text_of(page, "progress") == f"Move {made + 1} of {len(moves)}"
        for shown, due in zip(arrow_on_screen(page), drawing.arrow(seen, moves[made]), strict=True):
            assert math.dist(shown, due) < seen.area.width / 20
    press(page, END)
    assert text_of(page, "words") == "Solved"
    assert page.find_element("id", "marks").get_attribute("innerHTML") == ""


@pytest.mark.live
def test_taps_clicks_and_keys_step_both_ways_and_a_reload_keeps_the_place(opened):
    page = opened(GRID)

    def comes_to(move):
        # A tap turns into a click a moment later.
        page.find_element("xpath", f"//*[@id='progress'][starts-with(., 'Move {move} of')]")

    for act, move in [
        (lambda: press(page, ARROW_LEFT), 1),
        (lambda: tap(page, 300, 250), 2),
        (lambda: page.find_element("id", "next").click(), 3),
        (lambda: press(page, " "), 4),
        (lambda: tap(page, 40, 250), 3),
        (lambda: page.find_element("id", "back").click(), 2),
        (lambda: page.find_element("id", "slider").send_keys(ARROW_RIGHT), 3),
        (page.refresh, 3),
        (lambda: press(page, END + ARROW_RIGHT + ARROW_LEFT), 8),
        (lambda: page.find_element("id", "slider").click(), 5),
        (lambda: press(page, HOME), 1),
    ]:
        act()
        comes_to(move)


@pytest.mark.live
@EACH_PUZZLE
def test_each_step_fits_a_small_phone_either_way_up_and_the_buttons_stay_still(text, opened):
    page = opened(text)
    for width, height in (320, 480), (568, 280):
        emulate_phone(page, width, height)
        steps = page.execute_script(
            """return words.map((_, move) => {
                show(move);
                return ['pieces', 'next', 'back', 'progress', 'words']
                    .map(id => byId(id).getBoundingClientRect().toJSON());
            })"""
        )
        board, button, *_ = steps[0]
        assert all(step[1] == button for step in steps)
        for box in chain(*steps):
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        assert max(board["width"] / width, board["height"] / height) > 0.6


@pytest.mark.live
def test_a_picture_puzzle_keeps_its_own_tiles(opened, tmp_path):
    whole = painting(random.Random(1))
    shot, _ = TileStyle().draw(whole, [3, 0, 2, 6, 1, 4, 8, 7, 5], 3, 8)
    for name, picture in {"whole.png": whole, "shot.png": shot}.items():
        (tmp_path / name).write_bytes(encode_picture(picture, "PNG"))
    page = opened(tmp_path / "shot.png", "--goal", tmp_path / "whole.png")
    assert text_of(page, "words") == "slide a tile down"
    press(page, END)
    shown = decode_picture(page.find_element("id", "pieces").screenshot_as_png)
    ours, theirs = (
        cv2.resize(each, (3, 3), interpolation=cv2.INTER_AREA) for each in (shown, whole)
    )
    assert cv2.absdiff(ours, theirs).reshape(9, 3)[:8].max() < 25


@pytest.mark.live
def test_the_users_text_stays_text(opened, tmp_path):
    words = ["</script><script>document.title='obeyed'</script>", "<img src=x>", "$plan", "&amp;"]
    (tmp_path / "stack.json").write_text(json.dumps({"stack": words}))
    page = opened(tmp_path / "stack.json")
    assert page.title.startswith("Pancake in ")
    shown = page.find_element("tag name", "pre").get_attribute("textContent")
    assert parse_board(shown) == Pancakes(words)


@pytest.mark.live
def test_without_scripts_the_moves_are_listed(opened, chromium):
    chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        shown = opened("3 1 2").find_element("tag name", "body").text
    finally:
        chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert shown.splitlines() == ["Pancake in 2 moves", "3 1 2", "flip the top 3", "flip the top 2"]


@pytest.mark.live
def test_a_solved_board_has_one_step(opened):
    page = opened("1 2/3 0")
    press(page, ARROW_RIGHT + ARROW_LEFT)
    assert text_of(page, "words") == "Solved"


def test_a_long_plan_makes_a_small_page(tmp_path):
    board, chance = Sliding(np.roll(np.arange(100), -1).reshape(10, 10)), random.Random(0)
    for _ in range(3000):
        board = board.apply(chance.choice(board.legal_moves()))
    line = board, "--method", "three-cycle", "--json", "--html", tmp_path / "plan.html"
    assert len(exabot("solve", *line).json["moves"]) > 2000
    assert (tmp_path / "plan.html").stat().st_size < 2_000_000


def test_too_long_a_plan_is_printed_but_gets_no_page(tmp_path, monkeypatch):
    monkeypatch.setattr("exabot.drawing.page.MOST_MOVES", 7)
    result = exabot("solve", GRID, "--json", "--html", tmp_path / "plan.html")
    assert (result.code, len(result.json["moves"])) == (2, 8)
    assert result.json["error"] == "a page holds 7 moves, and this plan has 8"
    assert not list(tmp_path.iterdir())


def test_no_plan_no_page(tmp_path):
    assert exabot("solve", "2 1/3 0", "--html", tmp_path / "plan.html").code == 1
    assert not list(tmp_path.iterdir())


def test_a_page_replaces_only_another_plan_page(tmp_path):
    page = tmp_path / "plan.html"
    for text in GRID, STACK:
        assert exabot("solve", text, "--html", page).code == 0
    assert STACK in page.read_text(encoding="utf-8")
    assert "is not a GIF" in exabot("solve", GRID, "--gif", page).err
    assert "must end in .html" in exabot("solve", GRID, "--html", tmp_path / "plan.txt").err

    for content, board, fault in [
        ("<!DOCTYPE html>\n<p>My own page", GRID, "is not a plan page"),
        (GRID, page, "it is the input"),
    ]:
        page.write_text(content)
        result = exabot("solve", board, "--html", page)
        assert (result.code, result.out, page.read_text()) == (2, "", content)
        assert fault in result.err
