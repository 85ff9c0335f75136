"""`exabot compare`: solve a batch by several methods, and set them side by side."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from exabot.cli.batch import Columns, Skip, open_batch
from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    HEURISTICS,
    METHODS,
    AsJson,
    Debug,
    GoalOption,
    Jobs,
    PuzzleOption,
    examples,
    seconds_option,
)
from exabot.terminal.console import note, say, say_json

EXAMPLES = examples(
    "compare boards.txt",
    "compare boards.txt --method bfs --method astar:misplaced --method astar:manhattan",
    "compare boards.txt --csv rows.csv --plot expanded.png",
)


def compare(
    file: Annotated[str, Argument(metavar="FILE", help="A batch, or - for standard input.")],
    methods: Annotated[
        list[str] | None,
        Option(
            "--method",
            metavar="M[:H]",
            help="A method and its heuristic; give it once for each. With none, the usual ones "
            f"are compared. {METHODS} {HEURISTICS}",
        ),
    ] = None,
    timeout: Annotated[float, seconds_option("The time for each board and method.")] = 10,
    jobs: Jobs = None,
    csv: Annotated[
        Path | None, Option(metavar="OUT.csv", help="Write a row for each board and method.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="OUT.png", help="Draw states expanded against depth. Needs matplotlib."),
    ] = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    skip: Skip = None,
    columns: Columns = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Compare search methods and heuristics on a batch of boards."""
    from exabot.cli import compare_output, output, sources
    from exabot.terminal.files import COMPARISON, PICTURE, check_output
    from exabot.terminal.progress import ProgressDisplay
    from exabot_solver.comparing import Comparison, compared_rows

    check_output(csv, COMPARISON, sources.inputs(file, goal))
    check_output(plot, PICTURE, sources.inputs(file, goal))
    if plot:
        compare_output.check_plot(plot)
    with open_batch(file, puzzle, goal, skip=skip, columns=columns) as batch:
        entries = list(batch)

    rows, code = Comparison(), ExitCode.DONE
    with ProgressDisplay() as display:
        try:
            for row in compared_rows(entries, methods or (), timeout, jobs, display.update):
                rows.append(row)
        except KeyboardInterrupt:
            if not rows:
                raise
            code = ExitCode.STOPPED

    # The rows may have taken long to find, so they are printed even if a file of them fails.
    fault = output.saved(csv, lambda: compare_output.write_csv(csv, rows)) if csv else {}
    fault |= output.saved(plot, lambda: compare_output.write_plot(plot, rows)) if plot else {}
    if as_json:
        say_json({"rows": rows, "summary": rows.summary} | fault)
    else:
        say(compare_output.table(rows))
    errors = {row["line"]: row["error"] for row in rows if row["error"]}
    for line, error in errors.items():
        note(f"Error: {error}" if error.startswith("line") else f"Error: line {line}: {error}")
    if code == ExitCode.STOPPED:
        note("Stopped. These are the rows that were done.")
    return code or (ExitCode.BAD_INPUT if fault or errors else ExitCode.DONE)
