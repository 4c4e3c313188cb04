#!/usr/bin/env python3.15
"""Compare Sub-Python with CPython on random programs: what they print, and how they end.

Each program also runs with the collector at every safe point and traced, and must do the same.
"""

import argparse
import io
import resource
import subprocess
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

from oracle import Verdict, judge
from programs import program
from shrink import shrink

BATCH = 500
LIMITS = ("OutOfFuel", "MemoryError", "RecursionError")
# A debug build, since only that notices a handle that was not rooted.
RUNNER = "target/debug/examples/batch"


@dataclass
class Outcome:
    ending: str
    report: str
    printed: str
    # No `try` could have caught the ending.
    is_final: bool


def run_ours(runner: str, sources: list[str]) -> Iterator[Outcome]:
    scripts = "".join(source + "\0" for source in sources).encode()
    out = io.BytesIO(subprocess.check_output([runner], input=scripts))
    for _ in sources:
        ending, report, printed, is_final = (
            out.read(int(out.readline())).decode() for _ in range(4)
        )
        yield Outcome(ending, report, printed, is_final == "true")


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
    is_refusal = ours.is_final and ours.ending not in (*LIMITS, "OverflowError")
    if theirs.printed.startswith(ours.printed) and is_refusal:
        return "same until a refusal"
    return "differs"


def tell(runner: str, source: str, shorten: bool) -> str:
    """The program, and what each side makes of it."""

    def both(source: str) -> tuple[Outcome, Verdict]:
        return next(run_ours(runner, [source])), judge(source)

    def summary(source: str) -> tuple[str, str, str]:
        ours, theirs = both(source)
        return compare(ours, theirs), ours.ending, theirs.ending

    if shorten:
        whole = summary(source)
        source = shrink(source, lambda shorter: summary(shorter) == whole)
    ours, theirs = both(source)
    return (
        f"{source}--- ours: {ours.ending} {ours.printed!r}\n{ours.report}"
        f"--- CPython: {theirs.ending} {theirs.printed!r}"
    )


def confine() -> None:
    warnings.simplefilter("ignore")
    # A greedy program must fail in CPython, not take the machine's memory.
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 29, 1 << 29))


def try_batch(args: argparse.Namespace, seeds: range) -> tuple[Counter[str], str]:
    """How often each result came, and the programs that are to be shown."""
    results: Counter[str] = Counter()
    told, sources = "", [program(seed) for seed in seeds]
    for seed, source, ours in zip(seeds, sources, run_ours(args.runner, sources), strict=True):
        results[result := compare(ours, judge(source))] += 1
        if result == args.show:
            told += f"=== seed {seed}\n{tell(args.runner, source, args.shrink)}\n"
    return results, told


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--runner", default=RUNNER, help="a build of subpy's `batch` example")
    parser.add_argument("--show", default="differs", help="print the programs of this result")
    parser.add_argument("--shrink", action="store_true", help="print them as short as will do")
    parser.add_argument("--jobs", type=int, help="how many processes; by default one a core")
    args = parser.parse_args()
    tally: Counter[str] = Counter()
    seeds = range(args.first, args.first + args.count)
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    with ProcessPoolExecutor(args.jobs, initializer=confine) as pool:
        for results, told in pool.map(partial(try_batch, args), batches):
            tally += results
            print(told, end="", flush=True)
    print(", ".join(f"{count} {result}" for result, count in tally.most_common()))
    return 1 if tally["differs"] else 0


if __name__ == "__main__":
    sys.exit(main())
