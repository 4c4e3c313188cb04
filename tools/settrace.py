"""The debugger's steps of a program, with their variables, as `sys.settrace` sees them in CPython.

CPython reports lines, and the debugger statements. So each place where a step begins or ends gets a
mark on a line of its own, and all other code is put on line 1.
"""

import ast
import contextlib
import inspect
import io
import sys
import types
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from glimpse import show, shown_by_fields
from oracle import Run
from watched import Watched

FILE = "traced.py"
# The two have different limits of recursion, so the steps end at this depth.
MOST_CALLS = 950

# What CPython puts in each class.
CLASS_NAMES: tuple[str, ...] = (
    *("__module__", "__qualname__", "__firstlineno__", "__doc__", "__static_attributes__"),
    *("__classcell__", "__classdictcell__", "__annotations__", "__annotate_func__"),
    *("__orig_bases__", "_generate_next_value_"),
)

Values = dict[str, str]


@dataclass
class Step:
    kind: str
    line: int
    # The globals, and then each call in progress, as the step leaves them.
    scopes: list[tuple[str, Values]] = field(default_factory=list)


class Marker(ast.NodeTransformer):
    """Adds the marks. Each is a name that is read, whose `begins` is the line of the next step.

    That is negative for a call, and `None` where a step only ends.
    """

    @staticmethod
    def mark(line: int | None) -> ast.expr:
        name = ast.Name("__builtins__", ast.Load())
        vars(name)["begins"] = line
        return name

    @staticmethod
    def pick(at: int, *both: ast.expr) -> ast.expr:
        return ast.Subscript(ast.Tuple(list(both), ast.Load()), ast.Constant(at), ast.Load())

    def before(self, case: ast.match_case) -> ast.match_case:
        """A case that never matches, but begins the step of the next."""
        guard = self.pick(1, self.mark(case.pattern.lineno), ast.Constant(False))
        return ast.match_case(ast.MatchAs(), guard, [ast.Pass()])

    def visit(self, node: ast.AST) -> Any:
        node = self.generic_visit(node)
        match node:
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                # The debugger shows none of a comprehension's variables.
                if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node)):
                    return node
                first, node.generators[0].iter = node.generators[0].iter, ast.Name("_first")
                takes = ast.arguments([], [ast.arg("_first")], None, [], [], None, [])
                return ast.Call(ast.Lambda(takes, node), [first], [])
            case ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                return node
            case ast.Expr(ast.Constant(str())):
                return node
            case ast.ImportFrom("__future__"):
                return [node, ast.Expr(self.mark(node.lineno)), ast.Expr(self.mark(None))]
            case ast.Break() | ast.Continue():
                return [ast.Expr(self.mark(node.lineno)), ast.Expr(self.mark(None)), node]
            case ast.While():
                node.test = self.pick(1, self.mark(node.lineno), node.test)
                return [node, ast.Expr(self.mark(None))]
            case ast.For():
                node.iter = self.pick(0, node.iter, self.mark(None))
                node.body.insert(0, ast.Expr(self.mark(node.lineno)))
            case ast.Return(value):
                node.value = self.pick(0, value or ast.Constant(None), self.mark(None))
            case ast.ExceptHandler(type=ast.expr() as types):
                node.type = self.pick(1, self.mark(node.lineno), types)
            case ast.Match(subject, cases):
                node.subject = self.pick(0, subject, self.mark(None))
                node.cases = [each for case in cases for each in (self.before(case), case)]
            case ast.ClassDef():
                node.body.insert(0, ast.Expr(self.mark(-node.lineno)))
                node.decorator_list.insert(0, ast.Name("_shown", ast.Load()))
            case ast.FunctionDef():
                node.body.insert(0, ast.Expr(self.mark(-node.lineno)))
        if isinstance(node, ast.stmt):
            return [ast.Expr(self.mark(node.lineno)), node, ast.Expr(self.mark(None))]
        return node


class Unlimited(Run):
    def see(self, value: Any) -> Any:
        return value

    def caught(self) -> None:
        pass


def is_class_body(frame: types.FrameType) -> bool:
    return not frame.f_code.co_flags & inspect.CO_OPTIMIZED


class Tracer:
    def __init__(self, marks: list[int | None], hooks: Mapping[str, Any]) -> None:
        self.marks, self.hooks = marks, hooks
        self.steps = [Step("call", 1)]
        # The frame of each call in progress, and the line that it has reached.
        self.calls: list[tuple[types.FrameType, int]] = []
        self.before_resuming = self.steps[-1].scopes
        # For each function, the line of its `def` and its first instruction.
        self.def_lines: dict[types.CodeType, int] = {}
        self.starts: dict[types.CodeType, int] = {}

    def resume(self, frame: types.FrameType) -> None:
        self.before_resuming = self.steps[-1].scopes
        self.end_step()
        self.calls.append((frame, self.def_lines[frame.f_code]))
        self.steps.append(Step("call", self.def_lines[frame.f_code]))

    def is_shown(self, name: str, value: Any) -> bool:
        if name.startswith("__") and name.endswith("__") or self.hooks.get(name, self) is value:
            return False
        if isinstance(value, types.FunctionType) and (
            value.__code__.co_filename == FILE or value.__name__ == "decorating_function"
        ):
            return value.__name__ != name
        if type(value).__module__ in ("typing", "__future__"):
            return False
        if type(value).__module__ == "__main__":
            return True
        return not callable(value) and not isinstance(value, types.ModuleType)

    def scopes(self) -> Iterator[tuple[str, Values]]:
        (top, _), *calls = self.calls
        yield "", {k: show(v) for k, v in top.f_globals.items() if self.is_shown(k, v)}
        yield "<module>", {}
        for frame, _ in calls:
            given = (CLASS_NAMES if is_class_body(frame) else ()) + ("__class__",)
            own = {k: show(v) for k, v in frame.f_locals.items() if k not in given}
            yield frame.f_code.co_name, own

    def end_step(self) -> None:
        self.steps[-1].scopes = self.steps[-1].scopes or list(self.scopes())

    def __call__(self, frame: types.FrameType, event: str, arg: Any) -> Any:
        name = frame.f_code.co_name
        if frame.f_code.co_filename != FILE or (name.startswith("<") and name != "<module>"):
            return None
        if len(self.calls) > MOST_CALLS:
            self.steps.pop()
            raise RecursionError
        if event == "call" and name == "<module>":
            self.calls.append((frame, 1))
        elif event == "call" and frame.f_lasti > self.starts.setdefault(
            frame.f_code, frame.f_lasti
        ):
            self.resume(frame)
        elif event == "exception" and arg[0] is GeneratorExit and self.calls[-1][0] is frame:
            # CPython is freeing a generator, which nobody sees.
            self.calls.pop()
            self.steps.pop()
            self.steps[-1].scopes = self.before_resuming
        elif event == "line" and frame.f_lineno > 1:
            self.end_step()
            line = self.marks[frame.f_lineno - 2]
            if line is not None:
                self.def_lines.setdefault(frame.f_code, -line)
                self.calls[len(self.calls) - (line > 0) :] = [(frame, abs(line))]
                self.steps.append(Step("line" if line > 0 else "call", abs(line)))
        elif event == "return" and self.calls[-1][0] is frame:
            self.end_step()
            self.calls.pop()
            self.steps += [Step("return", line) for _, line in self.calls[-1:]]
        return self


def steps_of(source: str) -> tuple[list[Step], bool]:
    """The steps, and whether they reach the end of the program."""
    tree = Watched().visit(Marker().visit(ast.parse(source)))
    marks: list[int | None] = []
    nodes: Iterator[Any] = ast.walk(tree)
    for node in nodes:
        if hasattr(node, "begins"):
            marks.append(node.begins)
        node.lineno = node.end_lineno = len(marks) + 1 if hasattr(node, "begins") else 1
        node.col_offset = node.end_col_offset = 0
    # Of the oracle's stand-ins, only the set that keeps Sub-Python's order is wanted.
    hooks = {k: v for k, v in Unlimited().names().items() if k.startswith("_") or k == "set"}
    hooks |= {"_shown": shown_by_fields, "frozenset": Unlimited().names()["frozenset"]}
    code, tracer = compile(tree, FILE, "exec"), Tracer(marks, hooks)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception):
        sys.settrace(tracer)
        exec(code, dict(hooks))  # noqa: S102
    sys.settrace(None)
    return tracer.steps, len(tracer.calls) <= MOST_CALLS
