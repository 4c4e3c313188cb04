"""Takes out of a program what a difference does not need."""

import ast
from collections.abc import Callable


def shrink(source: str, still_differs: Callable[[str], bool]) -> str:
    """Tries without each statement, from the last to the first and from the outside in."""

    def thin(node: ast.AST) -> None:
        for name in "finalbody", "orelse", "body":
            block = getattr(node, name, None)
            if not isinstance(block, list):
                continue
            for at in reversed(range(len(block))):
                whole = block[:]
                block[:] = whole[:at] + whole[at + 1 :] or [ast.Pass()]
                if not still_differs(ast.unparse(tree)):
                    block[:] = whole
                    thin(block[at])

    tree = ast.parse(source)
    thin(tree)
    return ast.unparse(tree) + "\n"
