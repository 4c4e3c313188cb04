#!/usr/bin/env python3.15
"""Measure the peak memory that bots of the worst shapes can make Arena take.

A bot of a shape of data hoards it in a match. It goes on after each `MemoryError`, and so ends up
with all that the sandbox lets it have. A bot of a shape of source is compiled by each command, both
when it fills a file and when it is just within the limits. Two bots of a shape of output
play a match that is written as a page.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import memory_sources
from measure import run

MOST_MIB = 100
FILE_BYTES = 1 << 20
ENTRANTS = 12
SHAPES = Path(__file__).with_name("memory.txt")
BOT = """\
import random
from collections import *
keep = []
{top}
def update(state):
    {body}
"""

# The peak of each command, in MiB.
Peaks = dict[str, float]


def hoarders() -> dict[str, str]:
    """The source of the bot for each shape of data."""
    found = {}
    for block in SHAPES.read_text("utf-8").split("\n## ")[1:]:
        name, *lines = block.strip().splitlines()
        *top, body = lines
        found[name] = BOT.format(top="\n".join(top), body=body)
    return found


def hoard(source: str, arena: str, folder: Path) -> Peaks:
    bot = folder / "bot.py"
    bot.write_text(source, "utf-8")
    options = ["--json", "--map", "open", "--frames", "12", "--fuel", "1000000000"]
    done = run(arena, "run", bot, "idle", *options)
    faults = {fault["kind"] for fault in json.loads(done.output)["a"]["faults"]}
    assert faults <= {"MemoryError"}, f"{source}ends with {faults}"
    return {"run": done.peak_mib}


# What `update` does in each frame, for the most that a page or the terminal has to keep of it.
OUTPUTS = {
    "moving shapes": "for i in range(500): draw_circle(random.random() * 1e9, i, random.random())",
    "changing texts": 'for i in range(200): draw_text(1, 1, f"{random.random():戦>80}")',
    "short lines": 'print("x\\n" * 2000)',
    "empty lines": 'print("\\n" * 4000)',
}


def put_out(body: str, arena: str, folder: Path) -> Peaks:
    bot = folder / "bot.py"
    bot.write_text(BOT.format(top="", body=f"{body}\n    return {{'steer': 0}}"), "utf-8")
    return {"run": run(arena, "run", bot, bot, "--html", folder / "page.html").peak_mib}


def largest(fits: Callable[[int], bool]) -> int:
    """The largest count that fits, to within 2%."""
    low, high = 1, 16
    while fits(high):
        low, high = high, high * 4
    while high - low > max(1, high // 50):
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low


def compile_shape(shape: memory_sources.Shape, arena: str, folder: Path) -> Peaks:
    def is_accepted(n: int) -> bool:
        (folder / "0.py").write_text(shape(n), "utf-8")
        found = run(arena, "check", "--json", folder / "0.py", may_refuse=True).output
        return "source-too-large" not in found

    most = largest(lambda n: len(shape(n)) < FILE_BYTES)
    counts = {most} if is_accepted(most) else {most, largest(is_accepted)}
    bots = [folder / f"{number}.py" for number in range(ENTRANTS)]
    commands: dict[str, list[str | Path | int]] = {
        "check": ["--json", bots[0]],
        "run": [*bots[:2], "--frames", 1],
        "debug": [*bots[:2], "--frame", 0],
        "tournament": [*bots, "--games", 2, "--frames", 1],
    }
    peaks = dict.fromkeys(commands, 0.0)
    for count in counts:
        # What the code leaves of the file is filled with a comment, since the text is kept too.
        source = shape(count).ljust(FILE_BYTES, "#")
        for bot in bots:
            bot.write_text(source, "utf-8")
        for name, arguments in commands.items():
            done = run(arena, name, *arguments, may_refuse=True)
            peaks[name] = max(peaks[name], done.peak_mib)
    return peaks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="parts of the names of the shapes to measure")
    parser.add_argument("--arena", default="target/release/arena")
    args = parser.parse_args()
    cases = {f"data: {name}": partial(hoard, source) for name, source in hoarders().items()}
    for name, shape in memory_sources.SHAPES.items():
        cases[f"source: {name}"] = partial(compile_shape, shape)
    # A child's peak is at least this process's own, which the long outputs raise. They come last.
    cases |= {f"output: {name}": partial(put_out, body) for name, body in OUTPUTS.items()}
    worst = []
    for name, measure in cases.items():
        if any(part in name for part in args.names or [""]):
            with tempfile.TemporaryDirectory() as folder:
                peaks = measure(args.arena, Path(folder))
            worst.append(max(peaks.values()))
            each = ", ".join(f"{command} {peak:.0f}" for command, peak in peaks.items())
            print(f"{worst[-1]:6.1f} MiB  {name} ({each})", flush=True)
    print(f"{len(worst)} shapes; the worst takes {max(worst):.1f} MiB, and {MOST_MIB} is allowed")
    return 1 if max(worst) >= MOST_MIB else 0


if __name__ == "__main__":
    sys.exit(main())
