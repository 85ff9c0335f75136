"""The command line as a whole."""

from typing import Annotated

from typer import Exit, Option, Typer

from exabot.cli.commands import demo, doctor, hint, play, recognize, run, solve, stats
from exabot.cli.options import Debug, examples
from exabot.console import say

app = Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"exabot {version('exabot')}")
        raise Exit


@app.callback(
    epilog=examples(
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


for command in (run, demo, solve, recognize, hint, doctor, stats, play):
    name = command.__name__.rpartition(".")[2]
    app.command(epilog=command.EXAMPLES)(getattr(command, name))
