"""The options of `exabot replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from exabot.cli.options import AsJson, Debug, examples

EXAMPLES = examples("replay report.zip", "replay report.zip --gif run.gif")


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
    from exabot.cli.replay import replay

    return replay(report, gif=gif, folder=frames, as_json=as_json)
