"""Random Sub-Python programs, grown from the templates in `grammar/`.

A grammar file has `[kind]:` headings. Under each, a template is a line, and lines that start with
`|` continue it. One that starts with `= ` is a list of templates that are separated by ` ; `.
`$kind` is a hole, which a backslash may end. `$kind#1` is a word, here the second, of a template
that is chosen once for the whole program; it may be a part of a hole's name. A line that starts
with `? ` may fail: the program prints the error and goes on. Files may add to one another's kinds.
"""

import random
import re
from pathlib import Path

HOLE = re.compile(r"\$([a-z_]+)\\?")
WORD = re.compile(r"\$([a-z_]+)#(\d)")
ATTEMPT = "try:\n    {}\nexcept Exception as e:\n    print('!', told(e))"
DEFINED = re.compile(r"^(?:def |class |import |from \S+ import )?(\w+)", re.MULTILINE)
# The kinds that may be swapped for one another, which gives arguments of the wrong type.
VALUES = (
    "int",
    "small",
    "float",
    "num",
    "str",
    "char",
    "bool",
    "ints",
    "strs",
    "tuple",
    "dict",
    "set",
    "deque",
    "range",
    "iter",
    "iterable",
    "point",
    "key",
)


def read_grammar() -> dict[str, list[str]]:
    grammar: dict[str, list[str]] = {}
    templates: list[str] = []
    for file in sorted((Path(__file__).parent / "grammar").glob("*.txt")):
        for line in file.read_text("utf-8").split("\n"):
            if heading := re.fullmatch(r"\[([a-z_]+)\]:", line):
                templates = grammar.setdefault(heading[1], [])
            elif line.startswith("|"):
                templates[-1] += "\n" + line[1:]
            elif line.startswith("= "):
                templates += line[2:].split(" ; ")
            elif line and not line.startswith("# "):
                templates.append(line)
    return grammar


GRAMMAR = read_grammar()


class Writer:
    """Writes the one program that a seed stands for."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.slip_rate = self.random.choice([0, 0, 0, 0.01, 0.05, 0.2])
        self.depth = self.random.choice([1, 2, 2, 3])
        self.chosen: dict[str, list[str]] = {}

    def expand(self, kind: str, depth: int) -> str:
        if kind in VALUES and self.random.random() < self.slip_rate:
            kind = "any"
        # A kind's leaves, if it has any, are where the expansion ends.
        leaves = GRAMMAR.get(f"{kind}_leaf")
        if leaves and (depth <= 0 or self.random.random() < 0.15):
            template = self.random.choice(leaves)
        else:
            template = self.random.choice(GRAMMAR[kind])
        return self.write(template, depth - bool(leaves))

    def write(self, template: str, depth: int) -> str:
        lines = []
        for line in WORD.sub(self.word, template).split("\n"):
            text = line.lstrip()
            margin = line.removesuffix(text)
            filled = HOLE.sub(lambda hole: self.fill(hole[1], depth), text.removeprefix("? "))
            if text.startswith("? "):
                filled = ATTEMPT.format(filled.replace("\n", "\n    "))
            lines.append(margin + filled.replace("\n", "\n" + margin))
        return "\n".join(lines)

    def word(self, hole: re.Match[str]) -> str:
        words = self.chosen.setdefault(hole[1], self.random.choice(GRAMMAR[hole[1]]).split())
        return words[int(hole[2])]

    def fill(self, kind: str, depth: int) -> str:
        # Statements nest by a count of their own, so that inner ones have full expressions too.
        return self.expand(kind, self.depth - 1 if kind == "simple" else depth)


def program(seed: int) -> str:
    """A program, after those of the definitions that it needs."""
    writer = Writer(seed)
    body = writer.expand("program", writer.depth)
    definitions = {DEFINED.findall(text)[0]: text for text in GRAMMAR["definition"]}
    written: dict[str, str] = {}
    unread = [body]
    for text in unread:
        for name in re.findall(r"\w+", text):
            if name in definitions and name not in written:
                written[name] = writer.write(definitions[name], 0)
                unread.append(written[name])
    return "\n".join([*(written[name] for name in definitions if name in written), body, ""])
