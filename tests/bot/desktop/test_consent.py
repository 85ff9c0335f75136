"""Wayland desktops that ask before a program may move the mouse, and then move the real pointer."""

from types import SimpleNamespace

import pytest

from exabot.desktop import ConsentError, wayland
from exabot.desktop.system import System, Window
from exabot.desktop.wayland import WaylandMouse
from exabot.desktop.window import GameWindow
from exabot.errors import UnavailableError
from exabot.geometry import Box, Point
from exabot.play.devices import SystemClock

BOX = Box(100, 100, 800, 400)
CARD = Point(300, 400)


class AskingDesktop(System):
    """Stands for pyautogui and the system. Events queue until the dialog is answered.

    Once the user has been told of the dialog, each look at the pointer takes the next of their
    `actions`: a place that they move the pointer to, "allow" or "refuse".
    """

    def __init__(self, *actions, allowed=False):
        self.actions, self.allowed = list(actions), allowed
        self.pointer = self.known_to_x = Point(500, 300)
        self.cover = Box(0, 0, 0, 0)
        self.queue, self.sent, self.notes, self.presses = [], [], [], []
        self.boxes = [BOX]

    def mouse(self):
        gui = SimpleNamespace(
            FAILSAFE_POINTS=(),
            FailSafeException=InterruptedError,
            size=lambda: (1920, 1080),
            position=self._position,
            moveTo=lambda *place: self._send("move", place),
            mouseDown=lambda *place, button: self._send("press", place),
            mouseUp=lambda *place, button: self._send("release", place),
        )
        game = GameWindow(self, SystemClock())
        if BOX in self.boxes:
            next(game.tour(BOX))
            game.attach(BOX)
        return WaylandMouse(gui, "left", game)

    def windows(self):
        return [Window(1, box, box) for box in self.boxes]

    def focused(self):
        return 1

    def window_at(self, _place):
        return 1 if BOX.contains(self.pointer) and not self.cover.contains(self.pointer) else None

    def _send(self, kind, place):
        self.sent.append(kind)
        self.queue.append((kind, Point(*place)))

    def _position(self):
        match self.actions.pop(0) if self.actions and self.notes else None:
            case "allow":
                self.allowed = True
            case "refuse":
                self.queue.clear()
            case Point() as place:
                self.pointer = place
        while self.allowed and self.queue:
            kind, self.pointer = self.queue.pop(0)
            self.presses += [self.pointer] * (kind == "press")
        if self.window_at(self.pointer):
            self.known_to_x = self.pointer
        return self.known_to_x


@pytest.fixture
def desktop(monkeypatch):
    def build(*actions, **settings):
        desktop = AskingDesktop(*actions, **settings)
        monkeypatch.setattr(wayland, "note", desktop.notes.append)
        return desktop

    for name in ("wayland.ARRIVAL_SECONDS", "mouse.ARRIVAL_SECONDS"):
        monkeypatch.setattr(f"exabot.desktop.{name}", 0)
    monkeypatch.setattr(wayland, "_REST_SECONDS", 0.05)
    return build


def click(mouse, place=CARD):
    mouse.check()
    mouse.move(place)
    mouse.press()
    mouse.release()
    mouse.position()


def test_one_move_waits_for_the_answer_and_the_users_hand_stops_nothing(desktop):
    desktop = desktop(Point(520, 310), Point(560, 340), "allow", Point(230, 170), Point(240, 180))
    mouse = desktop.mouse()
    with pytest.raises(UnavailableError, match="may have changed"):
        mouse.move(CARD)
    assert desktop.sent == ["move"]
    click(mouse)
    assert desktop.presses == [CARD]
    assert ["Allow remote interaction" in note for note in desktop.notes] == [True]


@pytest.mark.parametrize("answer", [["refuse"], []], ids=["refused", "unanswered"])
def test_without_consent_nothing_more_is_ever_sent(desktop, monkeypatch, answer):
    monkeypatch.setattr(wayland, "CONSENT_SECONDS", 0.05)
    desktop = desktop(*answer)
    mouse = desktop.mouse()
    for attempt in (lambda: mouse.move(CARD), lambda: mouse.move(CARD), mouse.press):
        with pytest.raises(ConsentError):
            attempt()
    mouse.release()
    assert desktop.sent == ["move"]


@pytest.mark.parametrize("start", [Point(200, 150), Point(800, 150), CARD])
def test_a_pointer_that_was_there_already_is_no_consent(desktop, monkeypatch, start):
    monkeypatch.setattr(wayland, "CONSENT_SECONDS", 0)
    desktop = desktop()
    desktop.pointer = start
    with pytest.raises(ConsentError):
        click(desktop.mouse())


def test_consent_given_earlier_is_not_mentioned(desktop):
    desktop = desktop(allowed=True)
    click(desktop.mouse())
    assert (desktop.presses, desktop.notes) == ([CARD], [])


@pytest.mark.parametrize("boxes", [[], [Box(0, 0, 1, 1), Box(-900, 0, 800, 600)]])
def test_with_no_window_in_view_nothing_is_asked(desktop, boxes):
    desktop = desktop()
    desktop.boxes = boxes
    with pytest.raises(UnavailableError, match="No window"):
        desktop.mouse().move(CARD)
    assert desktop.sent == []


@pytest.mark.parametrize("arrives_first", [False, True])
def test_a_wayland_window_over_the_game_is_not_pressed(desktop, arrives_first):
    desktop = desktop(allowed=True)
    mouse = desktop.mouse()
    mouse.move(CARD if arrives_first else Point(600, 200))
    mouse.position()
    desktop.cover = Box(250, 350, 100, 100)
    with pytest.raises(UnavailableError, match="covers the game"):
        click(mouse)
    assert "press" not in desktop.sent
    desktop.cover = Box(0, 0, 0, 0)
    mouse.position()
    click(mouse)
    assert desktop.presses == [CARD]
