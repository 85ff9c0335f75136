"""Which window may be played. The user says so: a picture of a board is no permission to click.

1. The one that `--window` names, or that `--region` lies on.
2. The game's own, if one is open.
3. The one that the user switches to while exabot waits, or the only one on the screen.

Where that leaves several, the first to show a board is chosen, and for the whole run.
"""

from exabot.desktop.system import System, Window
from exabot.geometry import Box

_NAMESAKES = ("explorer", "finder", "steamwebhelper")
"""These programs show the game's folder and its properties, under the game's name."""


class Choice:
    def __init__(self, system: System) -> None:
        self._system = system
        self.text: str | None = None
        """What `--window` gave."""
        self.region: Box | None = None
        self.game_title: str | None = None
        self.game_was_open = False
        """Once it has been, the window that gets the focus when it closes is nobody's choice."""
        self.chosen: Window | None = None
        self._focus, self._has_switched = system.focused(), False
        self._at_start = {each.identity for each in system.windows()}
        self._under_region: int | None = None
        self._barred: set[tuple[int, int]] = set()

    def only_new(self, title: str) -> None:
        """Allow only a window of that title which exabot has opened since it started."""
        self.game_title, self.game_was_open, self._barred = title, True, self._at_start

    def settle(self, window: Window) -> None:
        """No window that is open beside the chosen one will ever take its place."""
        self.chosen = window
        self._barred = {each.identity for each in self._system.windows()} - {window.identity}

    def candidates(self, area: Box) -> list[Window]:
        """The windows that may be played in that part of the desktop, best first."""
        windows = [
            each
            for each in self._system.windows()
            if each.identity not in self._barred
            and (not each.in_view or (each.is_large and each.box.overlap(area).area))
        ]
        if self.chosen:
            return self._same_or_reopened(self.chosen, windows)
        named = list(filter(self.is_named, windows))
        if self.text:
            return [each for each in named if each.title == self.text] or named
        if self.region and self._under_region is None:
            self._under_region = self._system.window_at(self.region.centre)
        under_region = [each for each in windows if each.id == self._under_region]
        self.game_was_open |= bool(named)
        # Any program may give a window the game's title, so one of the game's name comes first.
        games = [each for each in named if each.title.lower() in each.program] or named
        others = games if self.game_was_open else self._switched_to_or_only(windows)
        return list(dict.fromkeys(under_region + others))

    def is_named(self, window: Window) -> bool:
        """Whether it is one that `--window` names or, without that, the game's own."""
        if self.text:
            # A terminal may show exabot's command line as its title.
            title = window.title.casefold()
            return self.text.casefold() in title and "--window" not in title
        return window.title == self.game_title and window.program not in _NAMESAKES

    def _same_or_reopened(self, chosen: Window, windows: list[Window]) -> list[Window]:
        return [each for each in windows if each.identity == chosen.identity] or [
            each
            for each in windows
            if each.program == chosen.program
            and (each.title == chosen.title or self.is_named(each))
        ]

    def _switched_to_or_only(self, windows: list[Window]) -> list[Window]:
        shown = [each for each in windows if each.in_view and each.is_ordinary]
        before, self._focus = self._focus, self._system.focused()
        if self._focus != before:
            # When a window closes, the focus moves by itself.
            self._has_switched = before in (None, *(each.id for each in self._system.windows()))
        if len(shown) == 1 and self._system.lists_all:
            return shown
        return [each for each in shown if self._has_switched and each.id == self._focus]
