"""The options of `exabot doctor`."""

from exabot.cli.options import AsJson, Debug, Monitor, Region, box_of, examples

EXAMPLES = examples("doctor", "doctor --monitor 2")


def doctor(
    monitor: Monitor = None, region: Region = None, as_json: AsJson = False, debug: Debug = False
) -> int:
    """Check that this machine is ready to play.

    It tries permissions, capture, the mouse and the game, and says how to mend each.
    """
    box = box_of(region)
    from exabot.cli.doctor import doctor

    return doctor(monitor, box, as_json=as_json)
