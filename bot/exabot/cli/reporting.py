"""What a run leaves behind: a line in the log, perhaps a report, and word of what to do next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from exabot.cli.exits import ExitCode, explain
from exabot.desktop import open_screen
from exabot.desktop.signals import uninterrupted
from exabot.errors import NotReadyError, UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Clock, Frame, Screen
from exabot.play.player import Tally
from exabot.puzzles import DEFAULT, recognize_image
from exabot.reports.format import Event, Json, reading_json
from exabot.reports.privacy import anonymous
from exabot.reports.recorder import (
    Recorder,
    describe_machine,
    describe_monitors,
    describe_traceback,
)
from exabot.reports.writer import Ending, log_run, write_report
from exabot.terminal.console import command, note
from exabot.terminal.files import REPORT, check_output
from exabot_solver import InputError

HOW_TO_SHARE = "To have a fault mended, send it to exabot's developers with a word on what you saw."


def how_to_report_screen() -> str:
    return (
        "If the game is on screen and is not found, make a report of your whole screen:\n"
        f"  {command('doctor --report report.zip --wait 10')}"
    )


def check_report_path(path: Path | None) -> None:
    check_output(path, REPORT)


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
    check_report_path(record)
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
    failed = code not in (ExitCode.DONE, ExitCode.STOPPED, ExitCode.PIPE_CLOSED)
    outcome: Json = {"exit_code": int(code), "message": anonymous(message)}
    figures = tally.to_json(recorder.seconds)
    where = {"traceback": describe_traceback(error)} if error and failed else {}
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
    if not failed:
        return None, lines
    try:
        path = recorder.save_last_seconds()
    except InputError as fault:
        return None, [*lines, f"No report could be saved: {fault}"]
    return path, [*lines, f"A report of this run: {path}"]


def report_machine(
    path: Path, monitor: int | None, region: Box | None, checks: list[Json], code: ExitCode
) -> str:
    """It shows the whole screen, so is made only when asked for. Returns what to tell the user."""
    summary: Json = describe_machine() | {
        "command": "doctor",
        "options": {"monitor": monitor, "region": region, "puzzle": DEFAULT},
        "outcome": {"exit_code": int(code)},
        "checks": [
            check | {name: anonymous(check[name]) for name in ("detail", "advice")}
            for check in checks
        ],
    }
    frames: list[Frame] = []
    try:
        with open_screen(monitor, region) as screen:
            summary["monitors"] = describe_monitors(screen)
            frames = capture_screens(screen)
    except NotReadyError as error:
        summary["outcome"]["message"] = anonymous(str(error))
    write_report(path, Ending(summary, map(_as_event, frames)))
    shown = "region" if region else "monitor" if monitor else "screen"
    contents = (
        f"It holds a picture of your whole {shown}, with all that was open on it: look first."
        if frames
        else "It holds no picture, since the screen could not be captured."
    )
    return f"A report of this machine: {path}\n{contents}\n{HOW_TO_SHARE}"


def capture_screens(screen: Screen) -> list[Frame]:
    """Every area, but for one that only joins others."""
    areas = screen.areas()
    return [
        screen.grab(area)
        for area in areas
        if not any(other != area and other.overlap(area) == other for other in areas)
    ]


def _as_event(frame: Frame) -> Event:
    try:
        reading = reading_json(recognize_image(frame.image, DEFAULT))
    except UnreadableError as refusal:
        reading = reading_json(refusal)
    fields = {"time": 0, "event": "frame", "region": frame.region, "reading": reading}
    return Event(fields).with_picture(frame.image)
