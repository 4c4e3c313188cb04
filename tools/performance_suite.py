#!/usr/bin/env python3.15
"""Check that programs of `pyperformance` give CPython's results under `arena exec`.

Each runs as it was published, beside the modules in `stand_ins/`. Most return only a time, so a
last line prints what they worked out.
"""

import argparse
import re
import shutil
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


def problem(arena: str, published: Path, last_line: str) -> str | None:
    source = published.read_text("utf-8")
    for pattern, replacement in EDITS.items():
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(STAND_INS, folder, dirs_exist_ok=True)
        script = Path(folder, published.name)
        script.write_text(f"{source}\n{last_line}\n", "utf-8")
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
    args = parser.parse_args()
    problems = 0
    for name in args.names:
        published = args.package / f"data-files/benchmarks/bm_{name}/run_benchmark.py"
        found = problem(args.arena, published, LAST_LINES[name])
        print(f"{name}: {found or 'as in CPython'}", flush=True)
        problems += found is not None
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
