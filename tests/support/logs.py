"""Keeps the tests' runs and reports out of the user's own log folder."""

import pytest


@pytest.fixture(autouse=True)
def log_folder(tmp_path_factory, monkeypatch, request):
    """It does not exist until something is logged."""
    folder = tmp_path_factory.getbasetemp() / "logs" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv("EXABOT_LOG_DIR", str(folder))
    return folder
