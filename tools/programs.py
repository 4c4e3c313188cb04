"""Random Sub-Python programs, grown from the templates in `grammar/`.

A grammar file has `[kind]:` headings. Under each, a template is a line, and lines that start with
`|` continue it. One that starts with `= ` is a list of templates that are separated by ` ; `.
`$kind` is a hole, which a backslash may end.
"""

import random
import re
from pathlib import Path

HOLE = re.compile(r"\$([a-z_]+)\\?")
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

    def expand(self, kind: str, depth: int) -> str:
        if kind in VALUES and self.random.random() < self.slip_rate:
            kind = "any"
        # A kind's leaves, if it has any, are where the expansion ends.
        leaves = GRAMMAR.get(f"{kind}_leaf")
        if leaves and (depth <= 0 or self.random.random() < 0.15):
            template = self.random.choice(leaves)
        else:
            template = self.random.choice(GRAMMAR[kind])
        lines = []
        for line in template.split("\n"):
            margin = line[: len(line) - len(line.lstrip())]
            filled = HOLE.sub(lambda hole: self.fill(hole[1], depth - bool(leaves)), line)
            lines.append(filled.replace("\n", "\n" + margin))
        return "\n".join(lines)

    def fill(self, kind: str, depth: int) -> str:
        # Statements nest by a count of their own, so that inner ones have full expressions too.
        return self.expand(kind, self.depth - 1 if kind == "simple" else depth)


def program(seed: int) -> str:
    """A program, with only those of the starting variables that it mentions."""
    writer = Writer(seed)
    text = writer.expand("program", writer.depth)
    for definition in GRAMMAR["definition"]:
        name = (
            definition.split()[1]
            if definition.startswith(("def ", "import "))
            else (definition.split()[-1 if definition.startswith("from ") else 0])
        )
        if re.search(rf"\b{name.split('(')[0]}\b", text):
            text = f"{definition}\n{text}"
    return text + "\n"
