"""Runs the `exabot` command, in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from exabot.__main__ import main

COMMAND = [sys.executable, "-m", "exabot"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


class _Pipe(io.BytesIO):
    def seekable(self):
        return False


def exabot(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    pipe = io.TextIOWrapper(io.BufferedReader(_Pipe(stdin)), "utf-8")
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", pipe),
        patch.dict(os.environ),
    ):
        code = main([str(argument) for argument in arguments])
    return Result(code, out.getvalue(), err.getvalue())


def exabot_process(*arguments, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=os.environ | environment,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )
    return Result(done.returncode, done.stdout, done.stderr)
