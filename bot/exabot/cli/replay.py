"""`exabot replay`: what a report says, and whether today's reader sees the same."""

import json
from itertools import groupby, zip_longest
from pathlib import Path
from textwrap import fill, indent

from exabot.cli.exits import ExitCode
from exabot.reports.animation import report_gif
from exabot.reports.comparison import Comparison, compare
from exabot.reports.format import Json
from exabot.reports.reader import Moment, open_report
from exabot.terminal.console import count, note, say, say_json
from exabot.terminal.files import check_output, open_input, write_output
from exabot.terminal.progress import ProgressDisplay
from exabot.vision.pictures import encode_picture
from exabot_solver import InputError, parse_board
from exabot_solver.search.budget import Progress

_MOST_DIFFERENCES_SHOWN = 10
_WIDTH = 80
_SECTIONS = ("created", "versions", "system", "monitors", "options", "tally", "learned", "checks")


def replay(path: Path, *, gif: Path | None, folder: Path | None, as_json: bool) -> int:
    with open_input(path) as source:
        check_output(gif, source)
    with open_report(path) as report, ProgressDisplay() as display:
        if folder:
            _make_empty(folder)

        def on_frame(moment: Moment) -> None:
            display.update(Progress(f"reading frame {moment.frame_number:,}", expanded=0))
            if folder and moment.frame:
                picture = encode_picture(moment.frame.image, "PNG")
                write_output(folder / f"{moment.frame_number:06}.png", picture)

        comparison = compare(report, on_frame)
        display.clear()
        if gif:
            write_output(gif, report_gif(report))
    if as_json:
        differences = [difference._asdict() for difference in comparison.differences]
        say_json({"report": report.summary} | vars(comparison) | {"differences": differences})
    else:
        _print_summary(report.summary)
        _print_comparison(comparison)
    for written in filter(None, (gif, folder)):
        note(f"Wrote {written}.")
    return ExitCode.DONE


def _make_empty(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder} is not empty: name a new folder for the frames")
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def _print_summary(summary: Json) -> None:
    outcome = summary["outcome"]
    say(f"A report of '{summary.get('command')}', with exit code {outcome.get('exit_code')}.")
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


def _print_comparison(comparison: Comparison) -> None:
    say(f"\n{count(comparison.frames, 'frame')}, {count(comparison.mouse_events, 'mouse event')}.")
    if comparison.withheld:
        say(f"The game was out of view in {comparison.withheld:,} more, whose pictures it omits.")
    if not comparison.differences:
        if comparison.frames:
            say("Today's reader agrees on every frame.")
        return
    say(f"Today's reader differs on {count(len(comparison.differences), 'frame')}.")
    groups = [list(alike) for _, alike in groupby(comparison.differences, lambda each: each[2:])]
    for first, *others in groups[:_MOST_DIFFERENCES_SHOWN]:
        likewise = f", and {len(others):,} more up to frame {others[-1].frame}" if others else ""
        say(f"\nFrame {first.frame}, at {first.time:.2f} s{likewise}:")
        _print_readings(first.then, first.now)
    if len(groups) > _MOST_DIFFERENCES_SHOWN:
        say("\nThere are more: --json lists them all.")


def _print_readings(then: Json, now: Json) -> None:
    """One above the other, with a mark on each line of a board that has changed."""
    earlier, later = _reading_lines(then), _reading_lines(now)
    both_read = "board" in then and "board" in now
    for label, lines, others in (("then", earlier, later), ("now", later, earlier)):
        for number, (line, other) in enumerate(zip_longest(lines, others[: len(lines)])):
            mark = "*" if both_read and line != other else " "
            say(f"  {'' if number else label:4} {mark} {line}")


def _reading_lines(reading: Json) -> list[str]:
    if "refusal" in reading:
        return [f"refused: {reading['refusal']}"]
    text = json.dumps(reading["board"])
    try:
        text = str(parse_board(text))
    except InputError:
        text = text.replace(', "', ',\n "')  # The win banner, or a board that breaks the rules.
    return [*text.splitlines(), *(f"{name}: {each}" for name, each in reading["details"].items())]
