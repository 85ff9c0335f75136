"""What a run leaves behind: a line in the log, perhaps a report, and word of what to do next."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from exabot.cli.exits import ExitCode, explain
from exabot.desktop.signals import uninterrupted
from exabot.errors import NotReadyError, OtherWindowError, UnreadableError
from exabot.play.devices import Clock
from exabot.play.player import Tally
from exabot.reports.privacy import anonymous
from exabot.reports.recorder import Recorder
from exabot.reports.writer import log_run
from exabot.terminal.console import command, note
from exabot.terminal.files import REPORT, check_output
from exabot_solver import InputError
from exabot_solver.board import Json

HOW_TO_SHARE = "To have a fault mended, send it to exabot's developers with a word on what you saw."


def how_to_report_screen() -> str:
    return (
        "If the game is on screen and is not found, make a report of your whole screen:\n"
        f"  {command('doctor --report report.zip --wait 10')}"
    )


@contextmanager
def reported(
    record: Path | None,
    asked: Json,
    clock: Clock,
    tally: Tally,
    extras: Json,
    how_to_carry_on: Callable[[int, BaseException], str],
) -> Iterator[Recorder]:
    """Record the block. An error that ends it gains notes, and `extras` the report's path."""
    check_output(record, REPORT)
    asked = asked | {"goal": asked.get("goal") and anonymous(str(asked["goal"]))}

    def on_fault(fault: InputError) -> None:
        note(f"Error: {fault}. The recording ends here, and the run goes on.")

    with Recorder(clock, {"command": "run", "options": asked}, record, on_fault) as recorder:
        try:
            yield recorder
        except BaseException as error:
            # After bad usage, such as a monitor that is not there, the message says it all.
            if isinstance(error, UnreadableError) or not isinstance(error, InputError):
                for line in _conclude(recorder, tally, extras, error):
                    error.add_note(line)
                error.add_note(how_to_carry_on(tally.wins, error))
            raise
        for line in _conclude(recorder, tally, extras, None):
            note(line)


def _conclude(
    recorder: Recorder, tally: Tally, extras: Json, error: BaseException | None
) -> list[str]:
    """Save what is to be saved, and return what to tell the user."""
    code, message = explain(error) if error else (ExitCode.DONE, "")
    if isinstance(error, OtherWindowError):
        message = error.without_title
    failed = code not in (ExitCode.DONE, ExitCode.STOPPED, ExitCode.PIPE_CLOSED)
    outcome: Json = {"exit_code": int(code), "message": anonymous(message)}
    figures = tally.to_json(recorder.seconds)
    where = {"traceback": _where_raised(error)} if error and failed else {}
    recorder.summary.update(outcome=outcome | where, tally=figures)
    # An impatient second Ctrl-C must not cost the report.
    with uninterrupted():
        path, lines = _save(recorder, failed)
        if path:
            extras["report"], outcome["report"] = str(path), path.name
        log_run(figures | outcome | {"options": recorder.summary["options"]})
    if not path:
        if lines and not error:
            raise InputError("\n".join(lines))
        return lines
    if recorder.last_picture is not None:
        lines.append("Its pictures show only the game's part of the screen.")
    elif isinstance(error, NotReadyError) and "monitors" in recorder.summary:
        return [*lines, "It has no picture.", how_to_report_screen()]
    return lines + [HOW_TO_SHARE] * failed


def _save(recorder: Recorder, failed: bool) -> tuple[Path | None, list[str]]:
    lines = []
    if recorder.journal:
        path = recorder.journal.path
        try:
            if recorder.save_whole_run():
                has_gap = "left_out_from" in recorder.summary
                what = "The start and the end of this long run" if has_gap else "The run"
                return path, [f"{what}, as a report: {path}"]
            lines.append(f"There was nothing to record, so {path} is as it was.")
        except InputError as fault:
            lines.append(f"The recording is cut short: {fault}")
            if (draft := recorder.journal.draft) != path:
                rest = f" What was recorded is in {draft}." if recorder.journal.written else ""
                lines.append(f"{path} is as it was.{rest}")
    if not failed:
        return None, lines
    try:
        path = recorder.save_last_seconds()
    except InputError as fault:
        return None, [*lines, f"No report could be saved: {fault}"]
    return path, [*lines, f"A report of this run: {path}"]


def _where_raised(error: BaseException) -> list[str]:
    """With only as much of each path as tells the module."""
    return [
        anonymous(f"{'/'.join(Path(call.filename).parts[-2:])}:{call.lineno} in {call.name}")
        for call in traceback.extract_tb(error.__traceback__, limit=-30)
    ]
