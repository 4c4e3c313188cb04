#!/usr/bin/env python3.15
"""Check that programs of `pyperformance` give CPython's results under `arena exec`.

Each runs as it was published, beside the modules in `stand_ins/`. Most return only a time, so a
last line prints what they worked out.
"""

import argparse
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

STAND_INS = Path(__file__).parent / "stand_ins"
LAST_LINES = {
    "richards": "print(taskWorkArea.holdCount, taskWorkArea.qpktCount)",
    "nbody": "print(report_energy(), SYSTEM)",
    "nqueens": "print(list(n_queens(7)))",
    "fannkuch": "",
    "spectral_norm": "print(eval_AtA_times_u(eval_AtA_times_u([1] * DEFAULT_N)))",
    "float": "",
    "generators": "print(list(tree(range(1000))))",
    "comprehensions": "print(WidgetTray(1, make_some_widgets()).sorted_widgets)",
    # It raises an error unless it finds the solutions that it lists.
    "meteor_contest": "print(get_puzzle(WIDTH, HEIGHT)[1])",
    "go": "print(TIMESTAMP, MOVES, random.state)",
    "chaos": "args.filename = 'picture'; main(runner, args)",
}
# There are no files, so the picture is printed.
EDITS = {
    r"^import random$": "import same_random as random",
    r"^def write_ppm\(.*\n(?: .*\n|\n)*": "def write_ppm(im, filename):\n    print(im)\n",
}
FLOAT = re.compile(r"(-?\d+\.\d+(?:e-?\d+)?)")


def alike(ours: str, theirs: str) -> bool:
    """Whether two outputs are the same, but for what the last bit of `**` or `sin` can do."""
    a, b = FLOAT.split(ours), FLOAT.split(theirs)
    floats = zip(map(float, a[1::2]), map(float, b[1::2]), strict=True)
    return a[::2] == b[::2] and all(abs(x - y) < 1e-9 for x, y in floats)


def prepare(folder: str, published: Path, last_line: str, runs: int = 1) -> Path:
    source = published.read_text("utf-8")
    for pattern, replacement in EDITS.items():
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    shutil.copytree(STAND_INS, folder, dirs_exist_ok=True)
    runner = Path(folder, "pyperf.py")
    runner.write_text(runner.read_text("utf-8").replace("RUNS = 1", f"RUNS = {runs}"), "utf-8")
    script = Path(folder, published.name)
    script.write_text(f"{source}\n{last_line}\n", "utf-8")
    return script


def cpu_time(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def speed(arena: str, published: Path) -> float:
    """CPython's time over ours, for enough runs that starting up hardly counts."""
    with tempfile.TemporaryDirectory() as folder:
        runs = 1
        while cpu_time(sys.executable, script := prepare(folder, published, "", runs)) < 0.5:
            runs *= 2
        return statistics.median(
            cpu_time(sys.executable, script) / cpu_time(arena, "exec", script) for _ in range(3)
        )


def problem(arena: str, published: Path, last_line: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        script = prepare(folder, published, last_line)
        theirs = subprocess.check_output([sys.executable, script], text=True)
        ours = subprocess.run([arena, "exec", script], capture_output=True, text=True, check=False)
    if ours.returncode:
        return ours.stderr
    return None if alike(ours.stdout, theirs) else f"{ours.stdout:.500}\nCPython: {theirs:.500}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the folder of the installed `pyperformance`")
    parser.add_argument("names", nargs="*", default=list(LAST_LINES), help="which programs")
    parser.add_argument("--arena", default="target/release/arena")
    parser.add_argument("--time", action="store_true", help="also compare their speed")
    args = parser.parse_args()
    problems, speeds = 0, []
    for name in args.names:
        published = args.package / f"data-files/benchmarks/bm_{name}/run_benchmark.py"
        found = problem(args.arena, published, LAST_LINES[name])
        print(f"{name}: {found or 'as in CPython'}", flush=True)
        problems += found is not None
        if args.time and found is None:
            speeds.append(speed(args.arena, published))
            print(f"{speeds[-1]:8.3g}  CPython / Arena", flush=True)
    if speeds:
        print(f"{statistics.geometric_mean(speeds):8.3g}  CPython / Arena: geometric mean")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
