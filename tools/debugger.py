#!/usr/bin/env python3.15
"""Compare the debugger's variables at each step of the conformance programs with CPython's."""

import argparse
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conformance import PROGRAMS
from settrace import Step, Values, steps_of

Window = dict[str, Any]

LEFT_OUT = {
    # Its values come from `random`, whose numbers are not CPython's.
    "random_properties.py",
    # The `memo` of `deepcopy` holds addresses.
    "deep_copies.py",
    # CPython also asks `__len__` how much room to make.
    "container_methods.py",
    # Which pairs a sort compares is left open.
    "library_with_instances.py",
    # The oracle's ordered set cannot be shown halfway through an `update`.
    "half_done_by_an_error.py",
    # An enum that repeats a name fails at the end of its body, and in CPython at that line.
    "small_corners_of_classes.py",
    # How often `random.choice` asks for a length is left open.
    "odd_arguments_of_the_library.py",
}
GONE = "(gone)"
# What each words in its own way: the inside of a built-in error, and objects of the library's.
OWN_WORDS = re.compile(r"<bound method.*|(?<!Key)(?<!Stop)(Error\().*|__main__\.")
OPAQUE = re.compile(r"<[\w.]+ object>")
LONG_FLOAT = re.compile(r"\d+\.\d{12,}")


def as_in_the_page(windows: list[Window]) -> Iterator[Step]:
    for window in windows:
        stored = window["after_steps"]
        for step, numbers in zip(window["steps"], stored["stacks"], strict=True):
            scopes = [
                (scope["function"], dict(stored["bindings"][at] for at in scope["values"]))
                for scope in (stored["scopes"][number] for number in numbers)
            ]
            yield Step(step["kind"], step["line"], scopes)


def told_in_the_terminal(windows: list[Window], truth: list[Step]) -> Iterator[str]:
    """Each way in which the values last printed differ from those of the call and the globals."""
    for window in windows:
        told_globals: Values = dict(window["globals"])
        told_calls: list[Values] = [scope["values"] for scope in window["stack"]]
        for number, step in enumerate(window["steps"], window["from"]):
            (_, true_globals), *_, (_, true_locals) = truth[number].scopes
            kept = step["depth"] - (step["kind"] == "call")
            told_calls[kept:] = [{}] * (step["depth"] - kept)
            for name, value in step["values"]:
                is_local = name in true_locals or (value == GONE and name in told_calls[-1])
                scope = told_calls[-1] if is_local else told_globals
                scope[name.removeprefix("global ")] = value
                if value == GONE:
                    del scope[name.removeprefix("global ")]
            # It goes on showing a global that now holds a function as that.
            shown = {name: told_globals.get(name) for name in true_globals}
            if (shown, told_calls[-1]) != (true_globals, true_locals):
                yield f"step {number + 1} is told as {shown} {told_calls[-1]}, not {truth[number]}"


def alike(ours: str | None, theirs: str | None) -> bool:
    """Whether two values are the same, but for what the language leaves open."""
    if ours == theirs or ours is None or theirs is None:
        return ours == theirs
    # An instance's attributes come in the order in which its class first had them.
    if OPAQUE.fullmatch(ours) or (re.match(r"\w+\(\w+=", ours) and sorted(ours) == sorted(theirs)):
        return True
    ours, theirs = (OWN_WORDS.sub(r"\1", value) for value in (ours, theirs))
    a, b = (LONG_FLOAT.sub(lambda found: f"{float(found[0]):.10g}", v) for v in (ours, theirs))
    # Such digits also move the place where a long value is cut.
    kept = min(len(a), len(b)) - 30 if ours.endswith("...") and a != ours else None
    return a[:kept] == b[:kept]


def differences(ours: Step, theirs: Step) -> Iterator[str]:
    places = [(s.kind, s.line, [function for function, _ in s.scopes]) for s in (ours, theirs)]
    if places[0] != places[1]:
        yield f"it is {places[0]}, not {places[1]}"
    for (function, shown), (_, true) in zip(ours.scopes, theirs.scopes, strict=False):
        for name in shown.keys() | true.keys() if shown != true else ():
            if not alike(shown.get(name), true.get(name)):
                place = f"after line {ours.line}, in {function or 'the globals'}"
                yield f"{place}, {name} is {shown.get(name)}, not {true.get(name)}"


def compare(program: Path, runner: str) -> tuple[list[Step], str | None]:
    """CPython's steps, and the first thing that is wrong with ours."""
    source = program.read_bytes()
    done = subprocess.run([runner], input=source, capture_output=True, check=True)
    windows: list[Window] = [json.loads(line) for line in done.stdout.split(b"\n") if line]
    truth, is_whole = steps_of(source.decode("utf-8-sig"))
    page = list(as_in_the_page([window for window in windows if "after_steps" in window]))
    for number, (ours, theirs) in enumerate(zip(page, truth, strict=False), 1):
        for difference in differences(ours, theirs):
            return truth, f"step {number}: {difference}"
    if len(page) < len(truth) or (is_whole and len(page) > len(truth)):
        return truth, f"it has {len(page)} steps, not {len(truth)}"
    terminal = [window for window in windows if "after_steps" not in window]
    return truth, next(told_in_the_terminal(terminal, page), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    programs = [path for path in sorted(PROGRAMS.glob("*.py")) if path.name not in LEFT_OUT]
    parser.add_argument("programs", nargs="*", type=Path, default=programs)
    parser.add_argument("--runner", default="target/debug/examples/steps")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(5000)
    steps = values = problems = 0
    for program in args.programs:
        truth, problem = compare(program, args.runner)
        steps += len(truth)
        values += sum(len(scope) for step in truth for _, scope in step.scopes)
        if problem:
            problems += 1
            print(f"{program.name}: {problem[:1000]}")
    print(f"{len(args.programs)} programs, {steps} steps, {values} values, {problems} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
