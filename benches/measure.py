"""Time and memory of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path | int]


class Run(NamedTuple):
    """What one process took, and what it printed."""

    cpu: float
    wall: float
    peak_mib: float
    output: str


def run(*command: str | Path | int, may_refuse: bool = False) -> Run:
    """Run a command, which must succeed, or else may refuse its input with status 1."""
    words, stderr = list(map(str, command)), subprocess.DEVNULL if may_refuse else None
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if may_refuse else (0,)):
        sys.exit(f"failed: {' '.join(words)}")
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, peak, output)


def ratio(top: Callable[[], float], bottom: Callable[[], float], runs: int = 5) -> float:
    """The median ratio of two measurements. They take turns, so a busy machine slows both."""
    return statistics.median(top() / bottom() for _ in range(runs))
