"""Runs a program in CPython, with Sub-Python's listed differences applied."""

import ast
import builtins
import contextlib
import io
import math
import operator
import re
import sys
import types
from collections.abc import Callable, ItemsView, Iterator, KeysView
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any, NoReturn

from ordered_set import OrderedFrozenSet, OrderedSet, ordered
from watched import Watched

MOST_STEPS = 3000
MOST_ITEMS = 1000
# What stands for the message of a built-in error.
WORDING = "<worded by CPython>"
# Text that Sub-Python writes in its own way: that, an address, or a module's name.
OWN_TEXT = re.compile(
    r" at 0x|<module|<method|<bound|<member|<worded|<class '\w+\.|__main__", re.IGNORECASE
)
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


class Stop(BaseException):
    """Unwinds a program whose verdict is in."""


@dataclass
class Verdict:
    printed: str
    # `ok`, `refused`, an exception's name, or `open` if from there on the language leaves the
    # outcome open or the program is past a limit.
    ending: str
    # An integer came so near to 64 bits that a built-in may have passed them on its way.
    near_overflow: bool


class Run(io.StringIO):
    """One run of a program, and what it prints."""

    def __init__(self) -> None:
        super().__init__()
        self.steps = 0
        self.near_overflow = False
        self.ending: str | None = None
        # The errors that the program made itself.
        self.own_errors: list[BaseException] = []
        # The operands of each comparison, `hash` or `len` that the program is in the middle of.
        self.operands: list[tuple[Any, ...]] = [()]
        # How many calls that a container made are running.
        self.hushed = 0

    def stop(self, ending: str = "open") -> NoReturn:
        """Ends the run. Nothing that a handler or a `finally` does afterwards counts."""
        self.ending = self.ending or ending
        raise Stop

    def write(self, text: str) -> int:
        if self.ending or self.hushed:
            self.stop()
        return super().write(text)

    def see(self, value: Any) -> Any:
        self.steps += 1
        if self.ending or self.steps > MOST_STEPS:
            self.stop()
        match value:
            case int():
                self.near_overflow |= int.bit_length(value) > 62
                if not -(2**63) <= int.__int__(value) < 2**63:
                    self.stop("OverflowError")
            case float() if math.isnan(value):
                return math.nan
            case complex():
                self.stop("ValueError")
            case str() if OWN_TEXT.search(value) or re.search("[\ud800-\udfff]", value):
                self.stop()
            case range() if value[MOST_ITEMS:]:
                self.stop()
            case str() | list() | tuple() if len(value) > MOST_ITEMS:
                self.stop()
            case set() | frozenset() if type(value) in (set, frozenset):
                self.stop()
            case types.GenericAlias(__args__=[slice()]):
                self.stop()
            case BaseException():
                self.own_errors.append(value)
            case types.BuiltinMethodType(__name__="sort", __self__=list() as items):
                return lambda *args, **options: self.sort(items, *args, **options)
        return value

    def caught(self) -> None:
        """Looks at the error that a handler has just caught."""
        error = sys.exception()
        if error is None or any(error is own for own in self.own_errors):
            return
        if self.ending or isinstance(error, MemoryError | RecursionError):
            self.stop()
        has_key = isinstance(error, KeyError) and "empty" not in str(error.args[:1])
        if error.args and not has_key and not isinstance(error, StopIteration | AssertionError):
            error.args = (WORDING,)

    def directly(self, function: Callable[..., Any], *operands: Any) -> Any:
        self.operands.append(operands)
        try:
            return function(*operands)
        finally:
            self.operands.pop()

    @contextlib.contextmanager
    def asked(self, instance: Any) -> Iterator[None]:
        """Around `__eq__` and its like. One that has an effect must print, to be noticed."""
        by_container = not any(instance is operand for operand in self.operands[-1])
        self.hushed += by_container
        try:
            yield
        finally:
            self.hushed -= by_container

    def sort(self, items: list[Any], /, *args: Any, **options: Any) -> None:
        if not has_total_order(items):
            self.stop()
        before = items[:]
        try:
            items.sort(*args, **options)
        except Exception:
            # How far it had come is left open.
            if any(map(operator.is_not, before, items)):
                self.stop()
            raise

    def operate(self, name: str, a: Any, b: Any, in_place: bool = False) -> Any:
        if name == "Pow" and is_complex_power(a, b):
            self.stop("ValueError")
        if isinstance(a, int) and isinstance(b, int) and int(b) > 64:
            if (name == "Pow" and abs(a) > 1) or (name == "LShift" and a):
                self.stop("OverflowError")
        elif name == "Mult" and (is_long_repeat(a, b) or is_long_repeat(b, a)):
            self.stop()
        is_view = any(isinstance(side, KeysView | ItemsView) for side in (a, b))
        if is_view and name in ("BitAnd", "BitOr", "BitXor", "Sub"):
            a, b = (list(side) if isinstance(side, Iterator) else side for side in (a, b))
        function = OPERATORS[name]
        if in_place:
            function = getattr(operator, "i" + function.__name__.rstrip("_"))
        # A view treats only an exact `set` as one.
        result = function(*(plain(side) if is_view else side for side in (a, b)))
        return self.see(ordered(result, a, b))

    def names(self) -> dict[str, Any]:
        """The program's globals, with stand-ins for the built-ins that differ or may not end."""

        def pow(base: Any, exp: Any, mod: Any = None) -> Any:
            if mod is not None:
                return builtins.pow(base, exp, mod)
            result = self.operate("Pow", base, exp)
            if isinstance(result, float) and not (result * 1024).is_integer():
                self.stop()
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
            if not has_total_order(items := list(items)):
                self.stop()
            return builtins.sorted(items, **options)

        def hash(value: Any, /) -> int:
            result: int = self.directly(builtins.hash, value)
            if not self.hushed and not hashes_alike(value):
                self.stop()
            return result

        def len(value: Any, /) -> Any:
            return self.directly(builtins.len, value)

        stand_ins = {each.__name__: each for each in (pow, round, iter, sorted, hash, len)}
        hooks = {f"_{each.__name__}": each for each in (self.see, self.operate, self.caught, key)}
        return {
            **stand_ins,
            **hooks,
            "_asked": self.asked,
            "_side": lambda value: Side(self, value),
            "_set": OrderedSet,
            "set": OrderedSet,
            "frozenset": OrderedFrozenSet,
            "__name__": "__main__",
        }


@dataclass(eq=False)
class Side:
    """An operand of a comparison that the program itself makes."""

    run: Run
    value: Any


def comparing(function: Callable[[Any, Any], Any]) -> Callable[[Side, Side], Any]:
    return lambda left, right: left.run.directly(function, left.value, right.value)


for comparison in operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge:
    setattr(Side, f"__{comparison.__name__}__", comparing(comparison))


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


def has_total_order(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(has_total_order, value))
    is_nan = isinstance(value, float) and math.isnan(value)
    return not is_nan and not isinstance(value, set | frozenset)


def hashes_alike(value: Any) -> bool:
    """Whether the hash comes from numbers alone, or from the program's own method."""
    if isinstance(value, tuple):
        return all(map(hashes_alike, value))
    if is_dataclass(value) and type(value).__hash__ is not object.__hash__:
        return all(hashes_alike(getattr(value, name, 0)) for name in value.__dataclass_fields__)
    if isinstance(value, int | float):
        return has_total_order(value)
    return isinstance(type(value).__hash__, types.FunctionType) and not isinstance(value, Enum)


def judge(source: str) -> Verdict:
    try:
        compile(source, "bot.py", "exec")
    except SyntaxError:
        return Verdict("", "refused", near_overflow=False)
    tree = ast.fix_missing_locations(Watched().visit(ast.parse(source)))
    run, ending = Run(), "ok"
    try:
        with contextlib.redirect_stdout(run):
            exec(compile(tree, "bot.py", "exec"), run.names())  # noqa: S102
    except (MemoryError, RecursionError):
        ending = "open"
    except BaseException as error:  # noqa: BLE001
        ending = type(error).__name__
    printed, ending = run.getvalue(), run.ending or ending
    near_overflow = run.near_overflow or bool(re.search(r"\d{19}", printed))
    if own := OWN_TEXT.search(printed):
        line = printed.rfind("\n", 0, own.start()) + 1
        printed, ending = printed[:line], "open"
    return Verdict(printed, ending, near_overflow)
