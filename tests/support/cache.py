"""Keeps the tests out of the user's own cache."""

import pytest


@pytest.fixture(autouse=True, scope="session")
def table_cache(tmp_path_factory):
    """One folder for the whole run, so that each pattern table is built only once."""
    folder = tmp_path_factory.mktemp("table-cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXABOT_CACHE_DIR", str(folder))
        yield folder
