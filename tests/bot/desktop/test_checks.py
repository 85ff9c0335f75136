import pytest

from exabot.desktop.checks import checked
from exabot.errors import NotFoundError
from tests.support.fake_systems import PRIMARY
from tests.support.xvfb import choose


@pytest.fixture(autouse=True)
def _brief_rest(monkeypatch):
    monkeypatch.setattr("exabot.desktop.checks.REST_SECONDS", 0.02)


def run_checks(find_game, **where):
    with checked(find_game, **where) as checks:
        return checks


def faults(find_game=lambda _: "a fresh deal"):
    checks = run_checks(find_game)
    assert all(check.detail and bool(check.advice) != check.ok for check in checks)
    return {check.name: f"{check.detail} {check.advice}" for check in checks if not check.ok}


@pytest.mark.parametrize("pointer", [(100, 100), (639, 200), (638, 0), (-1, 0), (-800, -120)])
def test_a_ready_machine_passes_and_is_left_as_it_was(fake_system, pointer):
    fake_system.pointer = pointer
    assert faults() == {}
    assert fake_system.pointer == pointer
    assert {kind for kind, _ in fake_system.events} <= {"moved"}


def test_the_game_is_described(fake_system):
    game = run_checks(lambda screen: f"at {screen.areas()[0].x}", monitor=1)[-1]
    assert (game.name, game.ok, game.detail) == ("game", True, "at -800")


def test_no_game_in_view(fake_system):
    def find_nothing(_):
        raise NotFoundError("No table is in view.")

    assert faults(find_nothing)["game"].startswith("No table is in view. Open")


def test_a_pointer_in_a_corner(fake_system):
    fake_system.pointer = (0, 0)
    assert "is in a corner" in faults()["mouse"]


def test_the_hand_that_started_it_may_settle_first(fake_system, monkeypatch):
    path = iter(range(100, 300, 4))
    pointer = property(lambda self: (next(path, None) or self.rest[0], self.rest[1]))
    pointer = pointer.setter(lambda self, place: setattr(self, "rest", place))
    fake_system.rest = (300, 100)
    monkeypatch.setattr(type(fake_system), "pointer", pointer, raising=False)
    assert faults() == {}


def test_a_black_capture(windows):
    windows.black = True
    assert "choose Windowed" in faults()["capture"]


def test_an_elevated_game(windows):
    windows.game_elevated = True
    found = faults(lambda screen: choose(screen, PRIMARY))
    assert "administrator" in found["mouse permission"]
    assert "did not go where it was sent" in found["mouse"]
    assert windows.open_handles == 0
    windows.we_are_elevated = True
    assert faults() == {}


def test_each_missing_macos_permission_is_named_once(mac):
    mac.accessibility = False
    assert list(faults()) == ["mouse permission"]
    mac.screen_recording = False
    found = faults()
    assert list(found) == ["screen permission", "mouse permission"]
    assert "Screen Recording" in found["screen permission"]
    assert "Accessibility" in found["mouse permission"]
