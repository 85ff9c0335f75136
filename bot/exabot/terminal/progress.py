"""Progress of long work, on standard error. Quick work shows none."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Self

from exabot.terminal.console import count, is_terminal, note, rich_console
from exabot_solver.search.budget import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_SECONDS_BEFORE_BAR = 0.5
_SECONDS_BETWEEN_LINES = 3.0


class ProgressDisplay:
    """A bar that leaves no trace on a terminal, and a plain line now and then anywhere else."""

    def __init__(self, now: Callable[[], float] = monotonic) -> None:
        self._now = now
        self._quiet_since = now()
        self._on_terminal = is_terminal(sys.stderr)
        self._bar: Bar | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, progress: Progress, subject: str = "") -> None:
        if progress.notice:
            self.clear()
            note(progress.notice)
        waited = self._now() - self._quiet_since
        if self._on_terminal and waited >= _SECONDS_BEFORE_BAR:
            self._draw(_describe(progress, subject), progress.share)
        elif waited >= _SECONDS_BETWEEN_LINES:
            note(_describe(progress, subject))
            self._quiet_since = self._now()

    def clear(self) -> None:
        """Make way for a result. What follows counts as new work."""
        if self._bar:
            self._bar.stop()
        self._bar, self._quiet_since = None, self._now()

    def _draw(self, description: str, share: float | None) -> None:
        if self._bar is None:
            self._bar = new_bar()
            self._bar.start()
        (task,) = self._bar.tasks
        # Without a total the bar pulses, and `update` cannot take a total away.
        task.total = None if share is None else 1
        self._bar.update(task.id, description=description, completed=share or 0)


def _describe(progress: Progress, subject: str) -> str:
    figures = [] if progress.share is None else [f"{progress.share:.0%}"]
    figures += [] if progress.length is None else [f"best {progress.length:,}"]
    figures += [f"at least {progress.lower_bound:,}"] if progress.lower_bound else []
    figures += [count(progress.expanded, "position")] if progress.expanded else []
    activity = f"{subject}: {progress.activity}" if subject else progress.activity
    return ", ".join([activity[:1].upper() + activity[1:], *figures])


def new_bar() -> "Bar":
    """A bar with one task, which leaves no trace when it stops."""
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    bar = Bar(
        BarColumn(bar_width=20),
        TextColumn("{task.description}", markup=False),
        console=rich_console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("")
    return bar
