#!/usr/bin/env python3.15
"""Measure the peak memory of a match in which one bot hoards data of each of the worst shapes.

The bot goes on after each `MemoryError`, and so ends up with all that the sandbox lets it have.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from measure import run

MOST_MIB = 100
SHAPES = Path(__file__).with_name("memory.txt")
BOT = """\
import random
from collections import *
keep = []
{top}
def update(state):
    {body}
"""


def cases() -> list[tuple[str, str]]:
    """The name and the source of each bot."""
    found = []
    for block in SHAPES.read_text("utf-8").split("\n## ")[1:]:
        name, *lines = block.strip().splitlines()
        *top, body = lines
        found.append((name, BOT.format(top="\n".join(top), body=body)))
    return found


def peak_mib(arena: str, source: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        bot, idle = Path(folder, "bot.py"), Path(folder, "idle.py")
        bot.write_text(source, "utf-8")
        idle.write_text("def update(state):\n    return None\n")
        options = ["--json", "--map", "open", "--frames", "12", "--fuel", "1000000000"]
        done = run(arena, "run", bot, idle, *options)
    faults = {fault["kind"] for fault in json.loads(done.output)["a"]["faults"]}
    assert faults <= {"MemoryError"}, f"{source}ends with {faults}"
    return done.peak_mib


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="parts of the names of the shapes to measure")
    parser.add_argument("--arena", default="target/release/arena")
    args = parser.parse_args()
    chosen = [case for case in cases() if any(part in case[0] for part in args.names or [""])]
    peaks = []
    for name, source in chosen:
        peaks.append(peak_mib(args.arena, source))
        print(f"{peaks[-1]:6.1f} MiB  {name}", flush=True)
    print(f"{len(peaks)} shapes; the worst takes {max(peaks):.1f} MiB, and {MOST_MIB} is allowed")
    return 1 if max(peaks) >= MOST_MIB else 0


if __name__ == "__main__":
    sys.exit(main())
