#!/usr/bin/env python3.15
"""Check that `arena check` gives no error on a line that CPython then runs cleanly.

The programs are the conformance programs and random ones. Each is checked as a bot, since in a
script every mistake that leaves the file runnable is only a warning. An error in a part of a line
that is skipped, such as a lambda that is never called, is counted apart.
"""

import argparse
import ast
import contextlib
import io
import json
import resource
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from conformance import PROGRAMS
from oracle import judge
from programs import program

BATCH = 1000
UPDATE = "\ndef update(state): pass\n"
# The errors that say what a line will do. Any other refuses the whole file, so no line runs.
PREDICTIONS = {"wrong-arguments", "unknown-attribute", "wrong-type"}


class Trace:
    """What a run of `bot.py` did."""

    def __init__(self) -> None:
        # The lines that were left without an exception, and with one.
        self.clean: set[int] = set()
        self.raised: set[int] = set()
        # The line and the columns of each instruction that ran.
        self.places: set[tuple[int | None, ...]] = set()

    def enter(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        if frame.f_code.co_filename != "bot.py":
            return None
        frame.f_trace_opcodes = True
        places, running = list(frame.f_code.co_positions()), list[int]()
        # A lambda or a generator is a part of a line, which goes on after it.
        clean = set() if frame.f_code.co_name in ("<lambda>", "<genexpr>") else self.clean

        def follow(frame: FrameType, event: str, _arg: Any) -> Any:
            if event == "opcode":
                self.places.add(places[frame.f_lasti // 2])
            elif event == "exception":
                self.raised.update(running)
                frame.f_trace = None
                return None
            # A comprehension starts its line again for each item.
            elif event != "line" or running != [frame.f_lineno]:
                clean.update(running)
                running[:] = [frame.f_lineno] if event == "line" else []
            return follow

        return follow

    def skipped(self, source: str, line: int, column: int) -> bool:
        """Whether nothing ran of the call, attribute or item at this place, as after an `or`."""
        at = len(source.split("\n")[line - 1][: column - 1].encode())
        around = [
            range(node.col_offset, node.end_col_offset or 0)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Call | ast.Attribute | ast.Subscript)
            and node.lineno == node.end_lineno == line
        ]
        part = min((columns for columns in around if at in columns), key=len, default=None)
        return part is not None and not any(
            first == line and start in part and (end or 0) <= part.stop
            for first, _, start, end in self.places
        )


def run_plainly(source: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception):
        exec(compile(source, "bot.py", "exec"), {"__name__": "__main__"})  # noqa: S102


def errors(arena: str, sources: list[str]) -> dict[int, list[dict[str, Any]]]:
    """The errors of each source that has any, by its index."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.py") for index in range(len(sources))]
        for file, source in zip(files, sources, strict=True):
            file.write_text(source + UPDATE, "utf-8")
        done = subprocess.run([arena, "check", "--json", *files], capture_output=True, check=False)
    found = defaultdict(list)
    for diagnostic in json.loads(done.stdout)["diagnostics"]:
        if diagnostic["severity"] == "error":
            found[int(Path(diagnostic["file"]).stem)].append(diagnostic)
    return found


def compare(arena: str, sources: list[str], run: Callable[[str], object]) -> Counter[str]:
    tally = Counter(programs=len(sources))
    for index, found in errors(arena, sources).items():
        if any(error["code"] not in PREDICTIONS for error in found):
            tally["refused"] += 1
            continue
        source, trace = sources[index], Trace()
        sys.settrace(trace.enter)
        run(source)
        sys.settrace(None)
        for error in found:
            if error["line"] not in trace.clean:
                raised = error["line"] in trace.raised
                tally["errors on lines that raise" if raised else "errors on lines not run"] += 1
            elif trace.skipped(source, error["line"], error["column"]):
                tally["errors in a part of a line that is skipped"] += 1
            else:
                tally["errors on clean lines"] += 1
                print("=== line {line}: {message}".format(**error), source, sep="\n")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="how many random programs")
    parser.add_argument("--arena", default="target/release/arena")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    # A greedy program must fail in CPython, not take the machine's memory.
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 32, 1 << 32))
    stored = [path.read_text("utf-8-sig") for path in sorted(PROGRAMS.glob("*.py"))]
    conformance, random = compare(args.arena, stored, run_plainly), Counter[str]()
    seeds = range(args.first, args.first + args.count)
    for start in range(0, len(seeds), BATCH):
        random += compare(args.arena, list(map(program, seeds[start : start + BATCH])), judge)
    for name, tally in {"conformance": conformance, "random": random}.items():
        tally["errors on clean lines"] += 0
        print(f"{name}:", ", ".join(f"{count} {what}" for what, count in tally.items()))
    wrong = (conformance + random)["errors on clean lines"]
    return 1 if wrong or not random["errors on lines that raise"] else 0


if __name__ == "__main__":
    sys.exit(main())
