"""The options of `exabot doctor`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from exabot.cli.options import AsJson, Debug, Monitor, Region, Wait, box_of, examples

EXAMPLES = examples("doctor", "doctor --monitor 2", "doctor --report report.zip --wait 10")


def doctor(
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 0,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.zip", help="Save a report with a picture of the whole screen."),
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Check that this machine is ready to play.

    It tries permissions, capture, the mouse and the game, and says how to mend each.
    """
    box = box_of(region)
    from exabot.cli.doctor import doctor

    return doctor(monitor, box, wait=wait, report=report, as_json=as_json)
