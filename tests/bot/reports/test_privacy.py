from pathlib import PurePosixPath, PureWindowsPath

import pytest

from exabot.reports.privacy import anonymous

WINDOWS, LINUX = PureWindowsPath(r"C:\Users\José Müller"), PurePosixPath("/home/al")


@pytest.mark.parametrize(
    ("home", "text", "expected"),
    [
        (WINDOWS, r"no C:\Users\José Müller\a.zip", r"no ~\a.zip"),
        (WINDOWS, r"'c:\\users\\josé müller\\a.zip'", r"'~\\a.zip'"),
        (WINDOWS, "C:/Users/José Müller/a.zip", "~/a.zip"),
        (WINDOWS, r"D:\José Müller\a.zip", r"D:\<user>\a.zip"),
        (LINUX, "/home/al/.Xauthority", "~/.Xauthority"),
        (LINUX, "/tmp/xauth_al of AL", "/tmp/xauth_<user> of <user>"),
        (LINUX, "a deal is always legal", "a deal is always legal"),
        (PurePosixPath("/"), "/usr/lib", "/usr/lib"),
    ],
)
def test_the_name_and_the_home_are_taken_out(monkeypatch, home, text, expected):
    monkeypatch.setattr("pathlib.Path.home", lambda: home)
    monkeypatch.setattr("getpass.getuser", lambda: "al")
    assert anonymous(text) == expected
