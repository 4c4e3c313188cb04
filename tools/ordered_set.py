"""CPython's `set`, with the one order that Sub-Python gives it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


class OrderedSet(set[Any]):
    """The real set decides the members and the errors; `order` only remembers who came first."""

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

    def add(self, item: Any, /) -> None:
        super().add(item)
        self.changes += len(self) != len(self.order)
        self.order.setdefault(item)

    def pop(self) -> Any:
        first = next(iter(self), None)
        self.remove(first)
        return first


def ordered(members: set[Any], *sources: Iterable[Any]) -> OrderedSet:
    made = OrderedSet()
    set.update(made, members)
    return made.arrange(*sources)


def noting(source: Any, seen: Any) -> Any:
    """`source`, which adds its items to `seen` if it can be read only once."""
    return source if source is seen else (seen.append(item) or item for item in source)


def keeping_order(name: str) -> Callable[..., Any]:
    def method(self: OrderedSet, /, *others: Any) -> Any:
        if not isinstance(self, OrderedSet):
            raise TypeError(name)
        takes_item = name in ("remove", "discard")
        sources: list[Any] = [[] if isinstance(other, Iterator) else other for other in others]
        if not takes_item:
            others = tuple(map(noting, others, sources))
        result = getattr(set, name)(self, *others)
        if type(result) is set:
            return ordered(result, self, *sources)
        if result is not NotImplemented:
            self.arrange(*(() if takes_item else sources))
        return result

    return method


CHANGES = """clear copy discard remove update union difference difference_update intersection
    intersection_update symmetric_difference symmetric_difference_update
    __ior__ __iand__ __isub__ __ixor__"""
for change in CHANGES.split():
    setattr(OrderedSet, change, keeping_order(change))
OrderedSet.__name__ = OrderedSet.__qualname__ = "set"
OrderedSet.__module__ = "builtins"
