"""Checks every file of the running Python's library with `arena check --script`."""

import ast
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from pathlib import Path

SKIPPED_FOLDERS = {"site-packages", "test", "tests", "idle_test"}


def binds(source: bytes, name: str) -> bool:
    """Whether anything in the file defines `name`, in any scope."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name):
            bound = [] if isinstance(node.ctx, ast.Load) else [node.id]
        elif isinstance(node, ast.alias):
            bound = [(node.asname or node.name).split(".")[0]]
        elif isinstance(node, ast.keyword):
            bound = []
        else:
            bound = [getattr(node, field, "") for field in ("name", "arg", "rest")]
        if name in bound:
            return True
    return False


def is_never_defined(diagnostic: dict[str, str]) -> bool:
    """Some modules make their names at run time, through `globals()`."""
    found = re.match(r"`(\w+)` (is not defined|has not been imported)", diagnostic["message"])
    return found is not None and not binds(Path(diagnostic["file"]).read_bytes(), found[1])


def copies(scratch: Path) -> list[str]:
    """Each file gets a folder of its own, so that it is checked without those that it imports."""
    library = Path(sysconfig.get_path("stdlib"))
    files = []
    for path in sorted(library.rglob("*.py")):
        relative = path.relative_to(library)
        if SKIPPED_FOLDERS.isdisjoint(relative.parts):
            folder = scratch / ".".join(relative.parts)
            folder.mkdir()
            files.append(str(shutil.copy(path, folder / "main.py")))
    return files


def main(arena: str, files: list[str]) -> int:
    done = subprocess.run(
        [arena, "check", "--script", "--json", *files], capture_output=True, check=False
    )
    if done.returncode not in (0, 1):
        sys.exit(f"arena ended with status {done.returncode}: {done.stderr.decode()}")
    tally: Counter[str] = Counter()
    for diagnostic in json.loads(done.stdout)["diagnostics"]:
        if diagnostic["severity"] == "warning":
            tally["warnings"] += 1
        elif diagnostic["code"].startswith("unsupported-"):
            tally["outside the subset"] += 1
        elif diagnostic["code"] == "missing-module":
            tally["other files"] += 1
        elif diagnostic["code"] == "source-too-large":
            tally["too large"] += 1
        elif is_never_defined(diagnostic):
            tally["never defined"] += 1
        else:
            tally["wrong"] += 1
            print("{file}:{line}: {code}: {message}".format(**diagnostic))
    print(f"{len(files)} files: {dict(tally)}")
    return 1 if tally["wrong"] or not tally["outside the subset"] else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(sys.argv[1], copies(Path(temporary))))
