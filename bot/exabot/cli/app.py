"""The commands and their options.

Each command imports its body only when it runs, so that `--help` answers at once. In a help text,
`\\b` keeps the lines of the next paragraph as they are.
"""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from exabot.cli.console import say
from exabot.cli.options import (
    AsJson,
    Board,
    Debug,
    Games,
    GoalChoice,
    GoalOption,
    Monitor,
    Puzzle,
    PuzzleOption,
    Region,
    Seed,
    Timeout,
    Wait,
    box_of,
    check_seconds,
    name_of,
)

app = Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  exabot {command}" for command in commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"exabot {version('exabot')}")
        raise Exit


@app.callback(
    epilog=_examples(
        "run --games 100",
        "demo",
        "solve screenshot.png",
        "recognize screenshot.png",
        "hint",
        "doctor",
        "stats solitaire",
        "play pancake",
    )
)
def exabot(
    version: Annotated[
        bool, Option("--version", is_eager=True, callback=_show_version, help="Show the version.")
    ] = False,
    debug: Debug = False,
) -> None:
    """Wins the solitaire in EXAPUNKS from the screen. Solves sliding boards and pancake stacks."""


@app.command(epilog=_examples("run --games 100", "run --dry-run", "run --puzzle sliding"))
def run(
    games: Games = 1,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan and touch nothing.")] = False,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 30,
    puzzle: PuzzleOption = None,
    goal: GoalOption = GoalChoice.last,
    pace: Annotated[
        float,
        Option(
            metavar="SECONDS",
            callback=check_seconds,
            help="A slower, fixed pace: at least this long between mouse events.",
        ),
    ] = 0,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Find the game on screen and win it.

    To stop, move the mouse or press Ctrl-C.
    """
    box = box_of(region)
    from exabot.cli.run import run

    return run(
        games=games,
        dry_run=dry_run,
        monitor=monitor,
        region=box,
        wait=wait,
        puzzle=name_of(puzzle),
        goal=goal.goal,
        pace=pace,
        as_json=as_json,
    )


@app.command(epilog=_examples("demo", "demo --games 3 --seed 7", "demo --manual"))
def demo(
    games: Games = 1,
    seed: Seed = None,
    manual: Annotated[
        bool, Option("--manual", help="Open the practice table and play it yourself.")
    ] = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Open the practice table and win on it."""
    from exabot.cli.demo import demo

    return demo(games=games, seed=seed, manual=manual, as_json=as_json)


@app.command(
    epilog=_examples(
        "solve screenshot.png --gif win.gif",
        'solve "1 2 3 / 4 0 6 / 7 5 8" --steps',
        'solve "6 7 2 1 8 9 5 3 4" --method two-sided',
        "solve --batch deals.txt --json",
    )
)
def solve(
    board: Board = None,
    batch: Annotated[
        str | None,
        Option(metavar="FILE", help="Solve one board a line, from a file or - for standard input."),
    ] = None,
    puzzle: PuzzleOption = None,
    method: Annotated[
        str,
        Option(
            metavar="M",
            help="For sliding boards also dijkstra, astar or three-cycle; "
            "for pancakes also naive or two-sided.",
        ),
    ] = "auto",
    goal: GoalOption = GoalChoice.last,
    timeout: Timeout = None,
    gif: Annotated[Path | None, Option(metavar="OUT.gif", help="Animate the solution.")] = None,
    steps: Annotated[bool, Option("--steps", help="Show the board after each move.")] = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Solve a board from a picture or text."""
    from exabot.cli.solve import Request, solve_batch, solve_one

    request = Request(name_of(puzzle), goal.goal, method.lower(), timeout, as_json)
    if batch is None and board is not None:
        return solve_one(board, request, gif=gif, steps=steps)
    if batch is None or board is not None:
        raise BadParameter("give either one board or --batch FILE.", param_hint="BOARD")
    if gif or steps:
        raise BadParameter("--gif and --steps are for a single board.", param_hint="'--batch'")
    return solve_batch(batch, request)


@app.command(epilog=_examples("recognize shot.png", "recognize shot.png --annotate read.png"))
def recognize(
    image: Annotated[
        str, Argument(metavar="IMAGE", help="PNG, JPEG, BMP or WebP; - for standard input.")
    ],
    puzzle: PuzzleOption = None,
    annotate: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw what was read over the picture.")
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Print the board in a picture as text."""
    from exabot.cli.recognize import recognize

    return recognize(image, name_of(puzzle), annotated=annotate, as_json=as_json)


@app.command(epilog=_examples("hint", "hint screenshot.png"))
def hint(
    board: Board = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = GoalChoice.last,
    timeout: Timeout = 20,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 10,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Say if a game can still be won, and by which moves.

    With no BOARD it reads the screen. It never touches the mouse.
    """
    from exabot.cli.hint import hint
    from exabot.cli.sources import board_from_argument, board_from_screen

    if board is not None:
        position = board_from_argument(board, name_of(puzzle), goal.goal)
    else:
        position = board_from_screen(monitor, box_of(region), wait, name_of(puzzle), goal.goal)
    return hint(position, timeout, as_json=as_json)


@app.command(epilog=_examples("doctor", "doctor --monitor 2"))
def doctor(
    monitor: Monitor = None, region: Region = None, as_json: AsJson = False, debug: Debug = False
) -> int:
    """Check that this machine is ready to play.

    It tries permissions, capture, the mouse and the game, and says how to mend each.
    """
    box = box_of(region)
    from exabot.cli.doctor import doctor

    return doctor(monitor, box, as_json=as_json)


@app.command(epilog=_examples("stats solitaire --deals 5000 --seed 1", "stats pancake 9"))
def stats(
    puzzle: Annotated[
        Puzzle, Argument(case_sensitive=False, metavar="P", help="solitaire or pancake.")
    ],
    size: Annotated[
        int | None, Argument(metavar="[N]", help="How many pancakes, or how many deals.")
    ] = None,
    deals: Annotated[int, Option(min=1, metavar="N", help="How many deals to solve.")] = 1000,
    seed: Seed = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Count winnable deals, or the flips that stacks take."""
    from exabot.cli.stats import report_deals, report_stacks

    if puzzle is Puzzle.solitaire:
        return report_deals(deals if size is None else size, seed, as_json=as_json)
    if puzzle is not Puzzle.pancake:
        raise BadParameter("there are statistics for solitaire and pancake.", param_hint="P")
    if size is None:
        raise BadParameter("say how many pancakes, as in 'stats pancake 8'.", param_hint="N")
    return report_stacks(size, as_json=as_json)


@app.command(epilog=_examples("play pancake", "play pancake --seed 7"))
def play(
    puzzle: Annotated[Puzzle, Argument(case_sensitive=False, metavar="P", help="pancake.")],
    seed: Seed = None,
    debug: Debug = False,
) -> int:
    """Play the number-reversal game in the terminal."""
    from exabot.cli.play import play_pancakes

    if puzzle is not Puzzle.pancake:
        advice = "only pancake is played here; for the solitaire, try 'exabot demo --manual'."
        raise BadParameter(advice, param_hint="P")
    return play_pancakes(seed)
