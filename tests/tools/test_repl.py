"""`arena repl` in a real terminal, where a paste comes as plain keys."""

import os
import shlex
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pytest

FUNCTION = """\
def sign(n):
    if n < 0:
        return -1

    size = min(n, 1)
    return size
if sign(5):
    total = 40
else:
    total = 0

print("got", total + sign(-3) + 3)
"""


class Terminal:
    """A tmux server of its own."""

    def __init__(self, folder: Path) -> None:
        self.socket = folder / "tmux"
        command = shlex.join(["env", f"HOME={folder}", os.environ["ARENA"], "repl"])
        self.tmux("-f", os.devnull, "new-session", "-d", "-y", "60", command)
        self.wait_for(">>>")

    def tmux(self, *words: str) -> str:
        return subprocess.check_output(["tmux", "-S", self.socket, *words], text=True)

    def wait_for(self, text: str) -> str:
        for _ in range(100):
            if text in (screen := self.tmux("capture-pane", "-p")):
                return screen
            time.sleep(0.05)
        raise AssertionError(f"no {text!r} in\n{screen}")

    def paste(self, text: str, *options: str) -> None:
        self.tmux("set-buffer", text)
        self.tmux("paste-buffer", *options)

    def type(self, *lines: str) -> None:
        for line in lines:
            time.sleep(0.5)
            self.tmux("send-keys", line, "Enter")


@pytest.fixture
def terminal(tmp_path: Path) -> Iterator[Terminal]:
    terminal = Terminal(tmp_path)
    yield terminal
    terminal.tmux("kill-server")


@pytest.mark.parametrize("indent", ["    ", "  ", "\t"])
@pytest.mark.parametrize("line_end", ["\r", "\n", "\r\n"])
def test_a_pasted_function_runs(terminal: Terminal, indent: str, line_end: str) -> None:
    terminal.paste(FUNCTION.replace("    ", indent), "-s", line_end)
    assert "error" not in terminal.wait_for("got 42")


def test_a_bracketed_paste_runs(terminal: Terminal) -> None:
    terminal.paste(FUNCTION, "-p")
    terminal.type("")
    terminal.wait_for("got 42")


@pytest.mark.parametrize("indent", ["", "    "])
def test_typed_lines_are_indented_once(terminal: Terminal, indent: str) -> None:
    terminal.type("def f():", f"{indent}a = 21", f"{indent}return a * 2", "", "print('got', f())")
    assert "...     return a * 2" in terminal.wait_for("got 42")
