#!/usr/bin/env python3.15
"""Check that CPython prints each conformance program's `.out` and ends as its first line says."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).parent.parent / "crates/subpy/tests/conformance"
OWN_FILES = PROGRAMS.parent / "own_files"


def run(program: Path) -> subprocess.CompletedProcess[bytes]:
    """A `.txt` holds a main file, and after each `# file: PATH` line another."""
    command = [sys.executable, "-E", "-s", "-S", "-B", "-X", "utf8", "-W", "ignore"]
    if program.suffix == ".py":
        command += ["-I", str(program)]
        return subprocess.run(command, capture_output=True, check=False, timeout=60)
    parts = ["bot.py", *re.split(r"^# file: (.+)\n", program.read_text(), flags=re.MULTILINE)]
    with tempfile.TemporaryDirectory() as folder:
        for path, text in zip(parts[::2], parts[1::2], strict=True):
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
        command.append(f"{folder}/bot.py")
        return subprocess.run(command, capture_output=True, check=False, timeout=60)


def problems(program: Path, update: bool) -> list[str]:
    """What is wrong with one program's expectations."""
    done = run(program)
    promised = re.match(r"# raises: (\w+)", program.read_text("utf-8-sig"))
    raised = re.findall(r"^([A-Z]\w+)(?::|$)", done.stderr.decode(), re.MULTILINE)
    stored = program.with_suffix(".out")
    if update:
        stored.write_bytes(done.stdout)
    found = []
    if raised[-1:] != ([promised[1]] if promised else []):
        found.append(f"{program.name} does not end as it says:\n{done.stderr.decode()}")
    if not stored.exists() or stored.read_bytes() != done.stdout:
        found.append(f"{stored.name} is not what CPython prints; --update rewrites it")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the .out files")
    update = parser.parse_args().update
    if sys.version_info[:2] != (3, 15):
        parser.error("the oracle is CPython 3.15")
    programs = sorted(PROGRAMS.glob("*.py")) + sorted(OWN_FILES.glob("*.txt"))
    found = [problem for program in programs for problem in problems(program, update)]
    print(*found, f"{len(programs)} programs, {len(found)} problems", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
