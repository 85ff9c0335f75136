import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = [
    "tests.support.cache",
    "tests.support.fake_systems",
    "tests.support.logs",
    "tests.support.mutter",
    "tests.support.xvfb",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# Tests drive only displays that they started themselves.
for variable in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
    os.environ.pop(variable, None)


def pytest_configure():
    # A shell starts a background job deaf to Ctrl-C, and every child of the tests would be too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def reference_data():
    """The folder of third-party screenshots, known positions and the replica."""
    folder = os.environ.get("EXABOT_REFERENCE_DATA")
    if not folder:
        pytest.skip("EXABOT_REFERENCE_DATA does not name the folder of third-party test data")
    return Path(folder)
