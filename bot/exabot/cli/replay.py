"""`exabot replay`: what a report says, and whether today's reader sees the same."""

import json
from itertools import groupby, zip_longest
from pathlib import Path
from textwrap import fill, indent
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import AsJson, Debug, examples
from exabot.terminal.console import count, note, say, say_json

if TYPE_CHECKING:
    from exabot.reports.reader import Moment
    from exabot.reports.replay import Comparison

EXAMPLES = examples("replay report.zip", "replay report.zip --gif run.gif")

_MOST_DIFFERENCES_SHOWN = 10
_WIDTH = 80
_SECTIONS = ("created", "versions", "system", "monitors", "options", "tally", "learned", "checks")


def replay(
    report: Annotated[Path, Argument(metavar="FILE.zip", help="A report of a run or a machine.")],
    gif: Annotated[
        Path | None, Option(metavar="OUT.gif", help="Animate the frames, with the pointer.")
    ] = None,
    frames: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save each frame as a PNG in this new folder.")
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Read a report's frames again.

    It shows how the run ended, and where today's reader differs from the one that played.
    """
    from exabot.reports.reader import open_report
    from exabot.reports.replay import compare, report_gif
    from exabot.terminal.files import GIF, check_output, make_empty_folder, write_output
    from exabot.terminal.progress import ProgressDisplay
    from exabot.vision.pictures import encode_picture
    from exabot_solver.search.budget import Progress

    check_output(gif, GIF, [report])
    with open_report(report) as opened, ProgressDisplay() as display:
        if frames:
            make_empty_folder(frames)

        def on_frame(moment: "Moment") -> None:
            display.update(Progress(f"reading frame {moment.frame_number:,}", expanded=0))
            if frames and moment.frame:
                picture = encode_picture(moment.frame.image, "PNG")
                write_output(frames / f"{moment.frame_number:06}.png", picture)

        comparison = compare(opened, on_frame)
        display.clear()
        if gif:
            write_output(gif, report_gif(opened))
    if as_json:
        differences = [difference._asdict() for difference in comparison.differences]
        about = {"report": opened.summary, "unfinished": opened.unfinished}
        say_json(about | vars(comparison) | {"differences": differences})
    else:
        _print_summary(opened.summary, opened.unfinished)
        _print_comparison(comparison)
    for written in filter(None, (gif, frames)):
        note(f"Wrote {written}.")
    return ExitCode.DONE


def _print_summary(summary: dict[str, Any], unfinished: bool) -> None:
    outcome = summary["outcome"]
    ending = f"exit code {outcome.get('exit_code')}"
    if unfinished:
        ending = "no ending: it was killed, its disk filled up, or it is still going on"
    say(f"A report of '{summary.get('command', 'run')}', with {ending}.")
    for name in ("message", "traceback"):
        if outcome.get(name):
            say(indent(_in_words(outcome[name]), "  "))
    say()
    for name in _SECTIONS:
        for number, line in enumerate(_in_words(summary.get(name) or "").splitlines()):
            label = f"{'' if number else name:10}"
            say(fill(line, _WIDTH, initial_indent=label, subsequent_indent=" " * len(label)))


def _in_words(value: object) -> str:
    match value:
        case list():
            return "\n".join(map(_in_words, value))
        case {"name": name, "ok": ok, "detail": detail}:
            return f"{'ok' if ok else 'FAIL':4}  {name}: {detail}"
        case dict():
            known = {name: each for name, each in value.items() if each not in (None, "")}
            return "  ".join(f"{name}={_short(each)}" for name, each in known.items())
    return str(value)


def _short(value: object) -> object:
    return f"{round(value, 3):g}" if isinstance(value, float) else value


def _print_comparison(comparison: "Comparison") -> None:
    say(f"\n{count(comparison.frames, 'frame')}, {count(comparison.mouse_events, 'mouse event')}.")
    if comparison.withheld:
        say(f"{comparison.withheld:,} more have no picture, which might have shown other windows.")
    if comparison.not_compared:
        say(f"No frame was read again: {comparison.not_compared}")
        return
    if comparison.blacked_out:
        say(f"{count(comparison.blacked_out, 'frame')} cannot be compared, being partly black.")
    if not comparison.differences:
        if comparison.frames > comparison.blacked_out:
            say(f"Today's reader agrees on every {'other ' * bool(comparison.blacked_out)}frame.")
        return
    say(f"Today's reader differs on {count(len(comparison.differences), 'frame')}.")
    groups = [list(alike) for _, alike in groupby(comparison.differences, lambda each: each[2:])]
    for first, *others in groups[:_MOST_DIFFERENCES_SHOWN]:
        likewise = f", and {len(others):,} more up to frame {others[-1].frame}" if others else ""
        say(f"\nFrame {first.frame}, at {first.time:.2f} s{likewise}:")
        _print_readings(first.then, first.now)
    if len(groups) > _MOST_DIFFERENCES_SHOWN:
        say("\nThere are more: --json lists them all.")


def _print_readings(then: dict[str, Any], now: dict[str, Any]) -> None:
    """One above the other, with a mark on each line of a board that has changed."""
    earlier, later = _reading_lines(then), _reading_lines(now)
    both_read = "board" in then and "board" in now
    for label, lines, others in (("then", earlier, later), ("now", later, earlier)):
        for number, (line, other) in enumerate(zip_longest(lines, others[: len(lines)])):
            mark = "*" if both_read and line != other else " "
            say(f"  {'' if number else label:4} {mark} {line}")


def _reading_lines(reading: dict[str, Any]) -> list[str]:
    from exabot_solver import InputError, parse_board

    if "refusal" in reading:
        return [f"refused: {reading['refusal']}"]
    text = json.dumps(reading["board"])
    try:
        text = str(parse_board(text))
    except InputError:
        text = text.replace(', "', ',\n "')  # The win banner, or a board that breaks the rules.
    return [*text.splitlines(), *(f"{name}: {each}" for name, each in reading["details"].items())]
