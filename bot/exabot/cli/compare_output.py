"""A comparison as a table, as CSV and as a plot."""

import csv
import io
import re
import sys
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from statistics import fmean

from exabot.terminal.console import for_shell, note
from exabot.terminal.files import write_output
from exabot_solver import InputError
from exabot_solver.board import Json
from exabot_solver.comparing import COLUMNS, Comparison

_FIGURES = {
    "length_ratio": ("Length", "{:,.2f}"),
    "expanded": ("Expanded", "{:,.0f}"),
    "stored": ("Stored", "{:,.0f}"),
    "branching": ("b*", "{:.2f}"),
    "seconds": ("Seconds", "{:.4f}"),
}
"""By its key in a summary: the heading and the format of a column."""
_SHORTFALLS = {
    "unsolvable": "unsolvable",
    "out_of_time": "out of time",
    "out_of_memory": "out of memory",
    "gave_up": "given up",
    "errors": "not usable",
}
_LEGEND = (
    "Each figure is a mean over the boards that the method solved. Length is over the\n"
    "shortest, Stored is the most states at once, and b* the effective branching factor."
)
_SAFE_ID = re.compile(r"[^\W\d].*|0|[1-9]\d{0,10}", re.DOTALL)
"""A spreadsheet shows these as they are. It may run others, or take them for a date or a number."""
_FORMULA_SIGNS = tuple("=+-@\t\r")


def table(rows: Comparison) -> str:
    cells = [["Method", "Solved", *(heading for heading, _ in _FIGURES.values())]]
    remarks = [""]
    for label, summary in zip(rows.by_method, rows.summary, strict=True):
        figures = [
            "-" if summary[key] is None else form.format(summary[key])
            for key, (_, form) in _FIGURES.items()
        ]
        cells.append([label, f"{summary['solved']}/{summary['boards']}", *figures])
        shortfalls = (
            f"{summary[key]} {words}" for key, words in _SHORTFALLS.items() if summary[key]
        )
        remarks.append(", ".join(shortfalls))
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = [
        "  ".join([label.ljust(first), *map(str.rjust, figures, widths), remark]).rstrip()
        for (label, *figures), remark in zip(cells, remarks, strict=True)
    ]
    return "\n".join([*lines, "", _LEGEND])


def write_csv(path: Path, rows: Comparison) -> None:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    writer.writerows(map(_kept_as_text, rows))
    text = file.getvalue()
    # Excel reads UTF-8 only behind this mark, and plain ASCII is better off without it.
    write_output(path, text.encode("ascii" if text.isascii() else "utf-8-sig", "replace"))


def _kept_as_text(row: Json) -> Json:
    """An apostrophe in front keeps a spreadsheet from interpreting a cell."""
    risky = [key for key in ("board", "error") if (row[key] or "").startswith(_FORMULA_SIGNS)]
    if row["id"] and not _SAFE_ID.fullmatch(row["id"]):
        risky.append("id")
    return row | {key: f"'{row[key]}" for key in risky}


def check_plot(path: Path) -> None:
    if path.suffix.lower() == ".bmp":
        raise InputError(f"cannot write {path}: a plot is a PNG, JPEG or WebP")
    if find_spec("matplotlib"):
        return
    if getattr(sys, "frozen", False):
        advice = "which this download leaves out; draw the rows of --csv in a spreadsheet"
    else:
        advice = f"so install it: {for_shell(sys.executable)} -m pip install matplotlib"
    raise InputError(f"--plot needs matplotlib, {advice}")


def write_plot(path: Path, rows: Comparison) -> None:
    """A faint mark for each solved board, and a line through the means at each depth."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    for (label, own), marker in zip(rows.by_method.items(), cycle("osD^vPX")):
        by_depth: dict[int, list[int]] = {}
        for row in own:
            if row["status"] == "solved" and row["shortest"] and row["expanded"]:
                by_depth.setdefault(row["shortest"], []).append(row["expanded"])
        depths, shown = sorted(by_depth), sum(map(len, by_depth.values()))
        name = label if shown == len(own) else f"{label} ({shown} of {len(own)})"
        means = [fmean(by_depth[depth]) for depth in depths]
        (line,) = axes.plot(depths, means, marker=marker, label=name)
        for depth, counts in by_depth.items():
            axes.plot([depth] * len(counts), counts, ".", color=line.get_color(), alpha=0.25)
    if not any(len(line.get_xydata()) for line in axes.lines):  # type: ignore[arg-type]
        note("The plot is empty: no search solved a board whose shortest length is proved.")
        axes.set_ylim(1, 10)
    axes.set(xlabel="Depth (moves in a shortest plan)", ylabel="States expanded", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    picture = io.BytesIO()
    suffix = path.suffix[1:].lower()
    figure.savefig(picture, format=suffix or "png")
    write_output(path, picture.getvalue())
