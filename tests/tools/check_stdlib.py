"""Checks every file of the running Python's library with `arena check --script`."""

import json
import re
import shutil
import subprocess
import symtable
import sys
import sysconfig
import tempfile
from collections import Counter
from importlib.util import decode_source
from pathlib import Path

SKIPPED_FOLDERS = {"site-packages", "test", "tests", "idle_test"}


def is_unbound_global(source: bytes, name: str) -> bool:
    """Whether Python reads `name` as a global somewhere in the file, and nothing assigns that."""
    scopes = [symtable.symtable(decode_source(source), "main.py", "exec")]
    for scope in scopes:
        scopes.extend(scope.get_children())
    symbols = [scope.lookup(name) for scope in scopes if name in scope.get_identifiers()]
    uses = [symbol for symbol in symbols if symbol.is_global()]
    return bool(uses) and not any(use.is_assigned() or use.is_imported() for use in uses)


def is_never_defined(diagnostic: dict[str, str]) -> bool:
    """Some modules make their names at run time, through `globals()`."""
    found = re.match(r"`(\w+)` (is not defined|has not been|belongs to)", diagnostic["message"])
    return found is not None and is_unbound_global(Path(diagnostic["file"]).read_bytes(), found[1])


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
