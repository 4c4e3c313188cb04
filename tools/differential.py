#!/usr/bin/env python3.15
"""Compare Sub-Python with CPython on random programs: what they print, and how they end.

Each program also runs with the collector at every safe point and traced, and must do the same.
"""

import argparse
import io
import re
import resource
import subprocess
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from oracle import Verdict, judge
from programs import program

BATCH = 500
LIMITS = ("OutOfFuel", "MemoryError", "RecursionError")
# Such as `range.index`, or `Point.x` in a format field, where the oracle cannot step in.
LEFT_OUT_OF_TYPES = re.compile(r"'type' object (has no attribute|is not subscriptable)")
# A debug build, since only that notices a handle that was not rooted.
RUNNER = "target/debug/examples/batch"


@dataclass
class Outcome:
    ending: str
    report: str
    printed: str


def run_ours(runner: str, sources: list[str]) -> Iterator[Outcome]:
    scripts = "".join(source + "\0" for source in sources).encode()
    out = io.BytesIO(subprocess.check_output([runner], input=scripts))
    for _ in sources:
        yield Outcome(*(out.read(int(out.readline())).decode() for _ in range(3)))


def compare(ours: Outcome, theirs: Verdict) -> str:
    """`same`, `differs`, or why only the start could be compared."""
    if (ours.ending, ours.printed) == (theirs.ending, theirs.printed):
        return {"ok": "same", "refused": "refused by both"}.get(ours.ending, "same exception")
    if ours.ending == "refused":
        is_wrong = theirs.ending == "ok" and "unsupported-is-literal" not in ours.report
        return "differs" if is_wrong else "refused before running"
    if ours.ending == "panic":
        return "differs"
    if theirs.ending == "open" and ours.printed.startswith(theirs.printed):
        return "same until left open"
    overflowed = theirs.near_overflow and "64 bits" in ours.report
    spent = theirs.ending == "open" and ours.ending in LIMITS
    if theirs.printed.startswith(ours.printed) and (overflowed or spent):
        return "same until a limit"
    if theirs.printed.startswith(ours.printed) and LEFT_OUT_OF_TYPES.search(ours.report):
        return "same until something left out"
    return "differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--runner", default=RUNNER, help="a build of subpy's `batch` example")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    # A greedy program must fail in CPython, not take the machine's memory.
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 29, 1 << 29))
    tally: Counter[str] = Counter()
    seeds = range(args.first, args.first + args.count)
    for start in range(0, len(seeds), BATCH):
        batch = {seed: program(seed) for seed in seeds[start : start + BATCH]}
        outcomes = run_ours(args.runner, list(batch.values()))
        for (seed, source), ours in zip(batch.items(), outcomes, strict=True):
            theirs = judge(source)
            tally[result := compare(ours, theirs)] += 1
            if result == "differs":
                print(f"=== seed {seed}\n{source}--- ours: {ours.ending} {ours.printed!r}")
                print(f"{ours.report}--- CPython: {theirs.ending} {theirs.printed!r}", flush=True)
    print(", ".join(f"{count} {result}" for result, count in tally.most_common()))
    return 1 if tally["differs"] else 0


if __name__ == "__main__":
    sys.exit(main())
