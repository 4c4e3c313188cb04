#!/usr/bin/env python3
"""Build Arena and measure it, beside `python3.15`, `pypy3` and `monty` if they are on the PATH."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Command, ratio, run

HERE = Path(__file__).resolve().parent
ARENA = HERE.parent / "target/release/arena"
SMALL = HERE / "bots/small.py"
LADDER = ["starter", "hunter", "dodger", "lead"]
CPYTHON = shutil.which("python3.15")

# The CPU time that a Python takes for a program, and what it prints.
Timer = Callable[[Command, Path], tuple[float, str]]


def cold(python: Command, program: Path) -> tuple[float, str]:
    """The whole process."""
    done = run(*python, program)
    return done.cpu, done.output


def warm(python: Command, program: Path) -> tuple[float, str]:
    """One run in a process that has run the program before."""
    seconds, _, printed = run(*python, HERE / "warm.py", program).output.partition("\n")
    return float(seconds), printed


PEERS: dict[str, tuple[str, Timer]] = {
    "CPython": ("python3.15", cold),
    "PyPy, cold": ("pypy3", cold),
    "PyPy, warm": ("pypy3", warm),
    "Monty": ("monty", cold),
}


def show(figure: float, what: str) -> None:
    print(f"{figure:8.3g}  {what}", flush=True)


def programs(folder: Path) -> None:
    """Each peer's CPU time over ours."""

    def cpu(timer: Timer, python: Command, program: Path, expected: str) -> float:
        seconds, printed = timer(python, program)
        if printed.strip() != expected.strip():
            sys.exit(f"{python[0]} printed something else for {program}")
        return seconds

    for peer, (name, timer) in PEERS.items():
        if (path := shutil.which(name)) is None:
            print(f"{peer} is not installed")
            continue
        ratios = []
        for program in sorted(folder.glob("*.py")):
            tried = subprocess.run([path, program], capture_output=True, text=True, check=False)
            if tried.returncode != 0:
                print(f"{peer} cannot run {program.stem}")
                continue
            theirs = partial(cpu, timer, [path], program, tried.stdout)
            ours = partial(cpu, cold, [ARENA, "exec"], program, tried.stdout)
            ratios.append(ratio(theirs, ours, runs=3))
            show(ratios[-1], f"{peer} / Arena: {program.stem}")
        if ratios:
            show(
                statistics.geometric_mean(ratios),
                f"{peer} / Arena: geometric mean of {folder.name}",
            )


def frame(bot: Path | str, games: int, *options: str | int) -> float:
    """The CPU time of one frame of a bot against itself."""
    done = run(ARENA, "duel", bot, bot, "--games", games, "--jobs", 1, "--json", *options)
    return done.cpu / int(json.loads(done.output)["frames"])


def matches() -> None:
    """What a match costs besides its bots' thinking."""
    small = partial(frame, SMALL, 400)
    if CPYTHON:
        calls = ratio(lambda: float(run(CPYTHON, HERE / "two_calls.py").output), small)
        show(calls, "CPython's two `update` calls / a whole frame")
        start = ratio(
            lambda: run(ARENA, "run", "starter", "hunter").wall,
            lambda: run(CPYTHON, "-c", "pass").wall,
            runs=51,
        )
        show(start, "`arena run starter hunter` / `python3.15 -c pass`")
    show(ratio(lambda: frame(SMALL, 20000, "--frames", 1), small), "set-up / a frame")
    show(ratio(small, lambda: frame("champion", 10), runs=3), "a small bot's frame / champion's")
    hoard, nothing = (
        partial(frame, HERE / f"bots/{bot}.py", 2, "--frames", 1000000)
        for bot in ("hoard", "nothing")
    )
    show(ratio(hoard, nothing, runs=3), "a frame holding 10 MiB / holding nothing")
    duel: Command = [ARENA, "duel", "lead", "dodger", "--games", 1000, "--jobs"]
    show(ratio(lambda: run(*duel, 1).wall, lambda: run(*duel, 2).wall), "one core / two")


def scaling(work: Path) -> None:
    """How time and memory grow with the job."""

    def check(size: int) -> Command:
        helper = "def f{0}(me, x):\n    if me.hp > x:\n        return {0}\n    return None\n\n"
        helpers = "".join(map(helper.format, range(200 * size)))
        (work / "long.py").write_text(helpers + SMALL.read_text())
        return [ARENA, "check", work / "long.py"]

    def match(size: int) -> Command:
        bot = HERE / "bots/nothing.py"
        return [ARENA, "run", bot, bot, "--frames", 3600 * size]

    def replay(size: int) -> Command:
        run(*match(size), "--replay", work / "match.replay")
        return [ARENA, "replay", work / "match.replay"]

    jobs: dict[str, Callable[[int], Command]] = {
        "check": check,
        "replay": replay,
        "--html": lambda size: [*match(size), "--html", work / "match.html"],
        "tournament": lambda size: [ARENA, "tournament", *LADDER, "--games", 40 * size],
    }
    for name, job in jobs.items():
        usual, large = (min(run(*job(size)) for _ in range(5)) for size in (1, 10))
        show(large.cpu / usual.cpu, f"{name} at ten times the size: time")
        show(large.peak_mib / usual.peak_mib, f"{name} at ten times the size: memory")
    if ruff := shutil.which("ruff"):
        ours = check(1)
        theirs: Command = [ruff, "check", "--no-cache", "--exit-zero", ours[-1]]
        times = ratio(lambda: run(*ours).wall, lambda: run(*theirs).wall, runs=21)
        show(times, "`arena check` / `ruff check`, on 1,000 lines")
    few, many = (run(ARENA, "duel", "starter", "hunter", "--games", n) for n in (1000, 100000))
    show(many.peak_mib / few.peak_mib, "duel of 100,000 games / 1,000: memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["programs", "matches", "scaling"])
    folders = [HERE / "programs", HERE / "unprofiled"]
    parser.add_argument("--programs", type=Path, nargs="+", default=folders, metavar="FOLDER")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--release"], cwd=HERE.parent, check=True)
    if args.only in (None, "programs"):
        for folder in args.programs:
            programs(folder)
    if args.only in (None, "matches"):
        matches()
    if args.only in (None, "scaling"):
        with tempfile.TemporaryDirectory() as work:
            scaling(Path(work))


if __name__ == "__main__":
    main()
