import os

import pytest

from exabot_solver.atomic import write_whole


def test_a_file_is_replaced_and_gets_ordinary_permissions(tmp_path):
    plain, whole = tmp_path / "plain", tmp_path / "whole"
    plain.write_bytes(b"")
    write_whole(whole, b"old")
    write_whole(whole, b"new")
    assert whole.read_bytes() == b"new"
    assert whole.stat().st_mode == plain.stat().st_mode
    assert set(tmp_path.iterdir()) == {plain, whole}


@pytest.mark.parametrize("fault", [OSError("the disk is full"), KeyboardInterrupt()])
def test_a_failed_write_leaves_only_the_old_file(tmp_path, monkeypatch, fault):
    def fail(descriptor):
        raise fault

    path = tmp_path / "file"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(fault)):
        write_whole(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]
