"""What a run leaves behind: a line in the log, perhaps a report, and word of what to do next."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from exabot.cli.exits import ExitCode, explain
from exabot.desktop import open_screen
from exabot.desktop.signals import uninterrupted
from exabot.errors import NotReadyError, UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Clock, Frame
from exabot.play.player import Tally
from exabot.puzzles import DEFAULT
from exabot.reports.folder import log_run
from exabot.reports.format import Json
from exabot.reports.privacy import anonymous
from exabot.reports.recording import Recording
from exabot.reports.screens import capture_screens, save_screens
from exabot.reports.summary import describe_monitors, describe_traceback
from exabot.terminal.console import note
from exabot.terminal.files import check_output
from exabot.terminal.invocation import command
from exabot_solver import InputError

HOW_TO_SHARE = "To have a fault mended, send it to exabot's developers with a word on what you saw."


def how_to_report_screen() -> str:
    return (
        "If the game is on screen and is not found, make a report of your whole screen:\n"
        f"  {command('doctor --report report.zip --wait 10')}"
    )


def check_report_path(path: Path | None) -> None:
    if path is not None and path.suffix.lower() != ".zip":
        raise InputError(f"cannot write {path}: a report's name must end in .zip")
    check_output(path)


def cannot_write(path: Path | None, fault: OSError) -> InputError:
    return InputError(f"cannot write {path}: {fault.strerror or fault}")


@contextmanager
def reported(
    record: Path | None,
    asked: Json,
    clock: Clock,
    tally: Tally,
    extras: Json,
    how_to_carry_on: Callable[[int, BaseException], str],
) -> Iterator[Recording]:
    """Record the block. An error that ends it gains notes, and `extras` the report's path."""
    check_report_path(record)
    with ExitStack() as stack:
        recording = Recording(clock, {"command": "run", "options": asked}, record)
        try:
            stack.enter_context(recording)
        except OSError as fault:
            raise cannot_write(record, fault) from fault
        try:
            yield recording
        except BaseException as error:
            if not _is_bad_usage(error):
                for line in _conclude(recording, tally, extras, error):
                    error.add_note(line)
                error.add_note(how_to_carry_on(tally.wins, error))
            raise
        for line in _conclude(recording, tally, extras, None):
            note(line)


def _is_bad_usage(error: BaseException) -> bool:
    """Such as a monitor that is not there: the run never began, and the message says it all."""
    return isinstance(error, InputError) and not isinstance(error, UnreadableError)


def _conclude(
    recording: Recording, tally: Tally, extras: Json, error: BaseException | None
) -> list[str]:
    """Save what is to be saved, and return what to tell the user."""
    code, message = explain(error) if error else (ExitCode.DONE, "")
    failed = code not in (ExitCode.DONE, ExitCode.STOPPED, ExitCode.PIPE_CLOSED)
    outcome: Json = {"exit_code": int(code), "message": anonymous(message)}
    figures = tally.to_json(recording.recorder.seconds)
    recording.summary.update(outcome=outcome.copy(), tally=figures)
    if error and failed:
        recording.summary["outcome"]["traceback"] = describe_traceback(error)
    # An impatient second Ctrl-C must not cost the report.
    with uninterrupted():
        path, lines = _save(recording, failed)
        if path:
            extras["report"], outcome["report"] = str(path), path.name
        log_run(figures | outcome | {"options": recording.summary["options"]})
    if recording.destination and not path and not error:
        raise InputError("\n".join(lines))
    return lines + (_advice(recording, error, failed) if path else [])


def _advice(recording: Recording, error: BaseException | None, failed: bool) -> list[str]:
    if recording.recorder.last_picture is not None:
        shows = "It shows the game and whatever lay on it, but no other part of the screen."
        return [shows, HOW_TO_SHARE] if failed else [shows]
    if isinstance(error, NotReadyError) and "monitors" in recording.summary:
        return ["It has no picture.", how_to_report_screen()]
    return [HOW_TO_SHARE] if failed else []


def _save(recording: Recording, failed: bool) -> tuple[Path | None, list[str]]:
    lines = []
    if recording.destination:
        try:
            recording.save_whole_run()
        except OSError as fault:
            lines.append(f"The recording is lost: {cannot_write(recording.destination, fault)}")
        else:
            what = "The run" if recording.is_whole else "The start and the end of this long run"
            return recording.destination, [f"{what}, as a report: {recording.destination}"]
    if not failed:
        return None, lines
    try:
        path = recording.save_last_seconds()
    except OSError as fault:
        return None, [*lines, f"No report could be saved: {fault}"]
    return path, [*lines, f"A report of this run: {path}"]


def report_machine(
    path: Path, monitor: int | None, region: Box | None, checks: list[Json], code: ExitCode
) -> str:
    """Returns what the user must be told of it."""
    summary: Json = {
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
    try:
        save_screens(path, frames, DEFAULT, summary)
    except OSError as fault:
        raise cannot_write(path, fault) from fault
    shown = "region" if region else "monitor" if monitor else "screen"
    contents = (
        f"It holds a picture of your whole {shown}, with all that was open on it: look first."
        if frames
        else "It holds no picture, since the screen could not be captured."
    )
    return f"A report of this machine: {path}\n{contents}\n{HOW_TO_SHARE}"
