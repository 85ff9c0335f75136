"""One run on its way to becoming a report."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

from exabot.play.devices import Clock, Mouse, Screen
from exabot.reports.folder import new_report_path, prune_reports
from exabot.reports.format import Json
from exabot.reports.history import History
from exabot.reports.recorder import RecordedMouse, Recorder
from exabot.reports.summary import describe_machine, describe_monitors
from exabot.reports.writer import ReportWriter


class Recording:
    """Holds the last seconds of a run and, given a destination, sends the earlier ones there.

    Entering and saving raise `OSError`. Recording never does, so a full disk stops no run.
    """

    def __init__(self, clock: Clock, summary: Json, destination: Path | None = None) -> None:
        self.summary, self.destination = summary, destination
        self._writer = ReportWriter(destination) if destination else None
        self._history = History(self._writer.add) if self._writer else History()
        self._resources = ExitStack()
        self.recorder = Recorder(clock, self._history)

    def __enter__(self) -> Self:
        if self._writer:
            self._resources.enter_context(self._writer)
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @property
    def is_whole(self) -> bool:
        return self._writer is not None and self._writer.left_out_from is None

    @property
    def listener(self) -> Recorder:
        return self.recorder

    def watch(self, mouse: Mouse) -> Mouse:
        return RecordedMouse(mouse, self.recorder)

    def describe(self, screen: Screen) -> None:
        self.summary["monitors"] = describe_monitors(screen)

    def save_whole_run(self) -> None:
        """Put the report at its destination."""
        assert self._writer
        self._finish(self._writer)

    def save_last_seconds(self) -> Path:
        """Put a report in the log folder, and say where."""
        path = new_report_path()
        with ReportWriter(path) as writer:
            self._finish(writer)
        prune_reports(path)
        return path

    def _finish(self, writer: ReportWriter) -> None:
        recorder = self.recorder
        recorder.flush()
        summary = describe_machine() | self.summary | {"learned": recorder.learned}
        board = "" if recorder.last_board is None else f"# Last read:\n{recorder.last_board}\n"
        writer.finish(self._history, summary, board, recorder.last_picture)
