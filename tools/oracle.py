"""Runs a program in CPython, with Sub-Python's listed differences applied."""

import ast
import builtins
import contextlib
import io
import math
import operator
import re
import types
from collections.abc import Callable, ItemsView, Iterator, KeysView
from dataclasses import dataclass
from typing import Any

from ordered_set import OrderedSet, ordered

MOST_STEPS = 3000
MOST_ITEMS = 1000
ADDRESS = re.compile(r" at 0x| at 0X| AT 0X|<module|<method|<bound")
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Div": operator.truediv,
    "FloorDiv": operator.floordiv,
    "Mod": operator.mod,
    "Pow": operator.pow,
    "LShift": operator.lshift,
    "RShift": operator.rshift,
    "BitAnd": operator.and_,
    "BitOr": operator.or_,
    "BitXor": operator.xor,
}


class Open(BaseException):
    """From here on the language leaves the outcome open, or it is past a limit."""


@dataclass
class Verdict:
    printed: str
    # `ok`, `refused`, an exception's name, or `open`.
    ending: str
    # An integer came so near to 64 bits that a built-in may have passed them on its way.
    near_overflow: bool


class Watched(ast.NodeTransformer):
    """Sends every value that a program computes through its `Run`."""

    @staticmethod
    def through(method: str, *args: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(f"_{method}", ast.Load()), list(args), [])

    def visit(self, node: ast.AST) -> Any:
        node = self.generic_visit(node)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            node.value = self.through("sliced", node.value)
        match node:
            case ast.BinOp(left, op, right):
                return self.through("operate", ast.Constant(type(op).__name__), left, right)
            case ast.AugAssign(ast.Name(name) as target, op, right):
                how, old = ast.Constant(type(op).__name__), ast.Name(name, ast.Load())
                new = self.through("operate", how, old, right, ast.Constant(True))
                return ast.Assign([target], new)
            case ast.Set(items):
                return self.through("set", ast.List(items, ast.Load()))
            case ast.SetComp(item, clauses):
                return self.through("set", ast.ListComp(self.through("key", item), clauses))
            case ast.Constant(int()):
                return self.through("see", node)
            case ast.For(body=body) | ast.While(body=body):
                body.insert(0, ast.Expr(self.through("see", ast.Constant(None))))
            case ast.Call() | ast.UnaryOp() | ast.Attribute() | ast.Subscript(ctx=ast.Load()):
                return self.through("see", node)
        return node


class Run:
    def __init__(self) -> None:
        self.steps = 0
        self.near_overflow = False

    def see(self, value: Any) -> Any:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise Open
        match value:
            case int():
                self.near_overflow |= abs(value) >= 2**62
                if not -(2**63) <= value < 2**63:
                    raise OverflowError
            case float() if math.isnan(value):
                return math.nan
            case complex():
                raise ValueError
            case str() if ADDRESS.search(value) or re.search("[\ud800-\udfff]", value):
                raise Open
            case range() if value[MOST_ITEMS:]:
                raise Open
            case str() | list() | tuple() if len(value) > MOST_ITEMS:
                raise Open
            case types.GenericAlias() | types.UnionType():
                raise TypeError
            case types.BuiltinMethodType(__self__=range()):
                raise AttributeError
            case types.BuiltinMethodType(__qualname__="defaultdict.fromkeys"):
                raise AttributeError
            case types.BuiltinMethodType(__name__="sort", __self__=list() as items):
                require_total_order(items)
        return value

    def operate(self, name: str, a: Any, b: Any, in_place: bool = False) -> Any:
        if name == "Mod" and isinstance(a, str):
            raise TypeError
        if name == "Pow" and is_complex_power(a, b):
            raise ValueError
        if isinstance(a, int) and isinstance(b, int) and b > 64:
            if (name == "Pow" and abs(a) > 1) or (name == "LShift" and a):
                raise OverflowError
        elif name == "Mult" and (is_long_repeat(a, b) or is_long_repeat(b, a)):
            raise Open
        is_view = any(isinstance(side, KeysView | ItemsView) for side in (a, b))
        if is_view and name in ("BitAnd", "BitOr", "BitXor", "Sub"):
            a, b = (list(side) if isinstance(side, Iterator) else side for side in (a, b))
        function = OPERATORS[name]
        if in_place:
            function = getattr(operator, "i" + function.__name__.rstrip("_"))
        # A view treats only an exact `set` as one.
        result = function(*(plain(side) if is_view else side for side in (a, b)))
        return self.see(ordered(result, a, b) if type(result) is set else result)

    def names(self) -> dict[str, Any]:
        """The program's globals, with stand-ins for the built-ins that could run without end."""

        def pow(base: Any, exp: Any, mod: Any = None) -> Any:
            if mod is not None:
                return builtins.pow(base, exp, mod)
            result = self.operate("Pow", base, exp)
            if isinstance(result, float) and not (result * 1024).is_integer():
                raise Open
            return result

        def round(number: Any, ndigits: Any = None) -> Any:
            if isinstance(number, int) and isinstance(ndigits, int):
                ndigits = max(ndigits, -400)
            return builtins.round(number, ndigits)

        def iter(source: Any, /, *sentinel: Any) -> Any:
            if sentinel and callable(source):
                return builtins.iter(lambda: self.see(source()), *sentinel)
            return builtins.iter(source, *sentinel)

        def sorted(items: Any, /, **options: Any) -> Any:
            return builtins.sorted(require_total_order(list(items)), **options)

        stand_ins = {function.__name__: function for function in (pow, round, iter, sorted)}
        hooks = {"_see": self.see, "_operate": self.operate, "_set": OrderedSet, "_sliced": sliced}
        return stand_ins | hooks | {"_key": key, "set": OrderedSet, "__name__": "__main__"}


def key(value: Any) -> Any:
    """A set comprehension hashes each item before it makes the next."""
    hash(value)
    return value


def plain(value: Any) -> Any:
    return set(value) if isinstance(value, OrderedSet) else value


def is_complex_power(base: Any, exponent: Any) -> bool:
    is_fraction = isinstance(exponent, float) and exponent % 1 > 0
    return is_fraction and isinstance(base, int | float) and -math.inf < base < 0


def is_long_repeat(items: Any, times: Any) -> bool:
    return hasattr(items, "__len__") and isinstance(times, int) and times > MOST_ITEMS


def sliced(value: Any) -> Any:
    """A dict would take the slice for a key, and a slice is not a value in Sub-Python."""
    if isinstance(value, dict):
        raise Open
    return value


def require_total_order(items: list[Any]) -> list[Any]:
    if "nan" in repr(items) or any(isinstance(item, set) for item in items):
        raise Open
    return items


def judge(source: str) -> Verdict:
    try:
        compile(source, "bot.py", "exec")
    except SyntaxError:
        return Verdict("", "refused", near_overflow=False)
    tree = ast.fix_missing_locations(Watched().visit(ast.parse(source)))
    run, out, ending = Run(), io.StringIO(), "ok"
    try:
        with contextlib.redirect_stdout(out):
            exec(compile(tree, "bot.py", "exec"), run.names())  # noqa: S102
    except (Open, MemoryError, RecursionError):
        ending = "open"
    except Exception as error:  # noqa: BLE001
        ending = type(error).__name__
    printed = out.getvalue()
    if address := ADDRESS.search(printed):
        printed, ending = printed[: address.start()].partition("<")[0], "open"
    return Verdict(printed, ending, run.near_overflow)
