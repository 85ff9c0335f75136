import io
import os
import sys
from pathlib import Path
from zipfile import ZipFile

import PIL.Image
import pytest

from exabot.terminal.files import GIF, PICTURE, REPORT, check_output, open_input, write_output
from exabot_solver import InputError

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="symbolic links need privileges")


def picture(kind, shade=0):
    file = io.BytesIO()
    PIL.Image.new("L", (4, 4), shade).save(file, kind)
    return file.getvalue()


def zipped(name, text):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


NAMES = {GIF: "out.gif", PICTURE: "out.png", REPORT: "out.zip"}
FILES = {
    "gif": (GIF, picture("GIF")),
    "png": (PICTURE, picture("PNG")),
    "jpeg": (PICTURE, picture("JPEG")),
    "report": (
        REPORT,
        (Path(__file__).parents[3] / "fixtures/reports/practice-table.zip").read_bytes(),
    ),
    "notes": (None, b"buy milk"),
    "zip": (None, zipped("thesis.txt", "")),
    "another's report": (None, zipped("report.json", '{"format": "sales"}')),
}


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "board.gif"
    path.write_bytes(picture("GIF"))
    return path


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=needs_links)])
def test_an_input_is_no_output_under_any_name(source, link):
    alias = source.with_name("alias.gif")
    link(source, alias)
    with open_input(source) as file:
        for given in (file, source, str(alias)):
            inputs = [None, "snail", "1 2\0" * 5000, given]
            check_output(source.with_name("other.gif"), GIF, inputs)
            for output in (source, alias):
                with pytest.raises(InputError, match="it is the input"):
                    check_output(output, GIF, inputs)


@pytest.mark.parametrize("kind", NAMES, ids=NAMES.values())
@pytest.mark.parametrize("there", FILES)
def test_only_a_file_of_the_same_kind_is_replaced(tmp_path, kind, there):
    path = tmp_path / NAMES[kind]
    its_kind, data = FILES[there]
    path.write_bytes(data)
    if its_kind == kind:
        check_output(path, kind)
    else:
        with pytest.raises(InputError, match=f"exists and is not a {kind.name}"):
            check_output(path, kind)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.txt", GIF), ("a.png", GIF), ("a.gif", PICTURE), ("a", REPORT)]
)
def test_a_misleading_name_is_refused(tmp_path, name, kind):
    with pytest.raises(InputError, match="name must end in"):
        check_output(tmp_path / name, kind)


@pytest.mark.parametrize("name", ["OUT.GIF", "out"])
def test_an_empty_file_has_nothing_to_lose(tmp_path, name):
    (tmp_path / name).touch()
    write_output(tmp_path / name, picture("GIF"))
    assert (tmp_path / name).read_bytes() == picture("GIF")


def test_a_file_that_appears_after_the_check_is_kept(tmp_path):
    path = tmp_path / "out.gif"
    check_output(path, GIF)
    path.write_text("buy milk")
    with pytest.raises(InputError, match="is not a GIF"):
        write_output(path, picture("GIF"))
    assert path.read_text() == "buy milk"


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(source, mode):
    source.chmod(mode)
    before = source.stat().st_mode
    write_output(source, picture("GIF", 255))
    assert (source.stat().st_mode, source.read_bytes()) == (before, picture("GIF", 255))


@pytest.mark.parametrize(
    ("name", "fault"),
    [("", "is a folder"), ("nowhere/out.gif", "no folder"), ("board.gif/out.gif", "no folder")],
)
def test_a_bad_output_is_refused_beforehand(source, name, fault):
    with pytest.raises(InputError, match=fault):
        check_output(source.parent / name, GIF)


def test_a_failed_write_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*out\.gif"):
        write_output(tmp_path / "nowhere" / "out.gif", picture("GIF"))


@needs_links
def test_an_output_that_is_a_link_stays_one(source):
    link = source.with_name("latest.gif")
    link.symlink_to(source)
    write_output(link, picture("GIF", 255))
    assert link.is_symlink()
    assert source.read_bytes() == picture("GIF", 255)


@needs_links
def test_a_link_to_itself_is_refused(tmp_path):
    link = tmp_path / "loop.gif"
    link.symlink_to(link)
    with pytest.raises(InputError, match="not an ordinary file"):
        check_output(link, GIF)
