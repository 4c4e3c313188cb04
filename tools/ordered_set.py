"""CPython's `set` and `frozenset`, with the one order that Sub-Python gives them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self


class OrderedSet(set[Any]):
    """The real set decides the members and the errors; `order` only remembers who came first."""

    __slots__ = ("changes", "order")

    def __init__(self, items: Iterable[Any] = (), /) -> None:
        self.order: dict[Any, None] = {}
        self.changes = 0
        for item in items:
            self.add(item)

    def arrange(self, *sources: Iterable[Any]) -> "OrderedSet":
        """Brings `order` up to date, with new members in the order of `sources`."""
        members = {member: member for member in set.__iter__(self)}
        before = len(self.order)
        self.order = {members[item]: None for item in self.order if item in members}
        self.changes += not before == len(self.order) == len(members)
        for item in (item for source in sources if source is not self for item in source):
            if not isinstance(item, set) and any(item is held or item == held for held in members):
                self.order.setdefault(members[item])
        return self

    def __iter__(self) -> Iterator[Any]:
        changes = self.changes

        def walk() -> Iterator[Any]:
            at = 0
            while changes == self.changes and len(self) == len(self.order):
                if at == len(self.order):
                    return
                yield list(self.order)[at]
                at += 1
            raise RuntimeError

        return walk()

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def add(self, item: Any, /) -> None:
        super().add(item)
        self.changes += len(self) != len(self.order)
        self.order.setdefault(item)

    def pop(self) -> Any:
        first = next(iter(self), None)
        self.remove(first)
        return first


class OrderedFrozenSet(frozenset[Any]):
    __slots__ = ("order",)
    order: list[Any]

    def __new__(cls, items: Iterable[Any] = (), /) -> Self:
        order = list(OrderedSet(items))
        made = super().__new__(cls, order)
        made.order = order
        return made

    def __iter__(self) -> Iterator[Any]:
        return iter(self.order)

    def __repr__(self) -> str:
        return f"frozenset({OrderedSet(self)})" if self else "frozenset()"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.order,)


def ordered(result: Any, *sources: Iterable[Any]) -> Any:
    """`result`, in the order of `sources` if it is a set that has none."""
    if type(result) not in (set, frozenset):
        return result
    made = OrderedSet()
    set.update(made, result)
    made.arrange(*sources)
    return made if type(result) is set else OrderedFrozenSet(made)


def noting(source: Any, seen: Any) -> Any:
    """`source`, which adds its items to `seen` if it can be read only once."""
    return source if source is seen else (seen.append(item) or item for item in source)


def is_read_once(source: Any) -> bool:
    """A program's own iterable counts, since reading it again could be seen."""
    return isinstance(source, Iterator) or type(source).__module__ == "__main__"


def keeping_order(kind: type, name: str) -> Callable[..., Any]:
    real = getattr(kind.__base__, name)

    def method(self: Any, /, *others: Any) -> Any:
        if not isinstance(self, kind):
            raise TypeError(name)
        sources: list[Any] = [] if name in ("remove", "discard") else list(others)
        if sources and not name.startswith("__"):
            sources = [[] if is_read_once(other) else other for other in others]
            others = tuple(map(noting, others, sources))
        result: Any = NotImplemented
        try:
            result = real(self, *others)
        except Exception:
            # An update that fails keeps what it has done so far.
            sources = [source for source in sources if isinstance(source, Iterable)]
            result = None
            raise
        finally:
            if isinstance(self, OrderedSet) and (result is None or result is self):
                self.arrange(*sources)
        return ordered(result, self, *sources)

    return method


MAKING = "copy union difference intersection symmetric_difference"
CHANGING = """clear discard remove update difference_update intersection_update
    symmetric_difference_update __ior__ __iand__ __isub__ __ixor__"""
for kind, names in (OrderedSet, f"{MAKING} {CHANGING}"), (OrderedFrozenSet, MAKING):
    for name in names.split():
        setattr(kind, name, keeping_order(kind, name))
    kind.__name__ = kind.__qualname__ = kind.__mro__[1].__name__
    kind.__module__ = "builtins"
