"""Work for the tests of the pool, where a spawned process can import it."""

import os
import time

from exabot_solver.search import Progress

PATIENCE = 120


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def obey(mark, item, on_progress):
    """Leave a mark, do what the item says, and answer with it and with this process's id."""
    mark.touch()
    if item == "raise":
        raise MemoryError
    if item == "die":
        os._exit(1)
    if item == "go on":
        try:
            wait_until(lambda: on_progress(Progress("going on", 0)))
        except KeyboardInterrupt:
            item = "stopped"
    return item, os.getpid()
