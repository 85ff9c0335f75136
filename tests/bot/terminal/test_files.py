import os
import sys

import pytest

from exabot.terminal.files import check_output, open_input, write_output
from exabot_solver import InputError

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="symbolic links need privileges")


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("2 1")
    return path


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=needs_links)])
def test_the_input_is_no_output_under_any_name(source, link):
    alias = source.with_name("alias.gif")
    link(source, alias)
    with open_input(source) as file:
        check_output(source.with_name("other.gif"), file)
        for output in (source, alias):
            with pytest.raises(InputError, match="it is the input"):
                check_output(output, file)


@pytest.mark.parametrize(
    ("name", "fault"),
    [("", "is a folder"), ("nowhere/out.gif", "no folder"), ("board.txt/out.gif", "no folder")],
)
def test_a_bad_output_is_refused_beforehand(source, name, fault):
    with pytest.raises(InputError, match=fault):
        check_output(source.parent / name)


def test_a_failed_write_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*out\.gif"):
        write_output(tmp_path / "nowhere" / "out.gif", b"new")


@needs_links
def test_an_output_that_is_a_link_stays_one(source):
    link = source.with_name("latest.gif")
    link.symlink_to(source)
    write_output(link, b"new")
    assert link.is_symlink()
    assert source.read_bytes() == b"new"
