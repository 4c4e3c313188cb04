"""Run a program until this Python's JIT is warm, and print the seconds that one more run takes."""

import contextlib
import io
import sys
import time
from pathlib import Path

WARM_UPS = 2


def main() -> None:
    code = compile(Path(sys.argv[1]).read_bytes(), sys.argv[1], "exec")
    # With new globals for each run, PyPy would discard what it had compiled.
    names = {"__name__": "__main__"}
    for _ in range(WARM_UPS + 1):
        start = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)  # noqa: S102
    print(time.process_time() - start)
    print(printed.getvalue(), end="")


if __name__ == "__main__":
    main()
