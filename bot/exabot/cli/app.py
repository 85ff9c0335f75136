"""The command line as a whole."""

from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

from typer import Exit, Option, Typer, TyperException
from typer.main import get_command

from exabot.cli.exits import UsageError
from exabot.cli.options import Debug, examples
from exabot.terminal.console import say
from exabot.terminal.invocation import command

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
        "run --until 100",
        "demo",
        "solve screenshot.png",
        "recognize screenshot.png",
        "hint",
        "doctor",
        "replay report.zip",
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
    """Wins the solitaire in EXAPUNKS from the screen. Solves sliding boards and pancake stacks.

    With no command, in a terminal, it leads you step by step to the achievement.
    """


for name in ("run", "demo", "solve", "recognize", "hint", "doctor", "replay", "stats", "play"):
    declared = f"exabot.cli.commands.{name}"
    module = import_module(declared if find_spec(declared) else f"exabot.cli.{name}")
    app.command(epilog=module.EXAMPLES)(getattr(module, name))


def invoke(words: list[str]) -> int:
    """Parse the words and run their command. Every error is left to the caller."""
    group = get_command(app)
    try:
        with group.make_context(command(), list(words)) as context:
            return int(group.invoke(context))
    except Exit as end:
        return end.exit_code
    except TyperException as error:
        raise _usage_error(error) from error


def _usage_error(error: TyperException) -> UsageError:
    message = " ".join(error.format_message().split())
    if "extra argument" in message:
        message += "; put a board or a path with spaces in quotes"
    context = getattr(error, "ctx", None)
    usage_error = UsageError(message)
    usage_error.add_note(f"Try '{context.command_path if context else command()} --help'.")
    return usage_error
