"""A custom kind that does to its process whatever a file's name asks for."""

import os
import re
import resource
import signal
from pathlib import Path

from rubric_static.checks.base import Check
from rubric_static.checks.outcome import failed
from rubric_static.checks.registry import kind


@kind("misbehave")
class Misbehave(Check, frozen=True):
    """Fails, with its process id as the reason."""

    def run(self, workspace):
        files = {file.path: file.text for file in workspace.files}
        print("chatter on standard output")
        if "crash" in files:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.abort()
        if "hang" in files:
            re.match("(a+)+b", "a" * 99)  # Native code that holds the interpreter lock.
        if "killed-once" in files and not Path(files["killed-once"]).exists():
            Path(files["killed-once"]).touch()
            os.kill(os.getpid(), signal.SIGTERM)
        return failed(str(os.getpid()))

    def describe(self):
        return "the process survives"
