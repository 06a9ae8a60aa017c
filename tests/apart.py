"""The command in a process of its own, which may be short of disk space."""

import os
import subprocess
import sys

import pytest

COMMAND = "from crosssum.cli import main; main()"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX limits and files")


def run_apart(*arguments, code=COMMAND, largest_file=None, stdout=subprocess.PIPE, **environment):
    if largest_file is not None:
        code = f"from resource import *; setrlimit(RLIMIT_FSIZE, [{largest_file}] * 2); {code}"
    return subprocess.run(
        [sys.executable, "-B", "-c", code, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
