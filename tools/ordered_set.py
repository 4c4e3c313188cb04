"""CPython's `set`, with the one order that Sub-Python gives it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any


class OrderedSet(set[Any]):
    """The real set decides the members and the errors; `order` only remembers who came first."""

    def __init__(self, items: Iterable[Any] = (), /) -> None:
        self.order: dict[Any, None] = {}
        for item in items:
            self.add(item)

    def arrange(self, *sources: Iterable[Any]) -> "OrderedSet":
        """Brings `order` up to date, with new members in the order of `sources`."""
        members = {member: member for member in set.__iter__(self)}
        for gone in [item for item in self.order if item not in members]:
            del self.order[gone]
        for item in (item for source in sources for item in list(source)):
            if item.__hash__ and any(item is held or item == held for held in members):
                self.order.setdefault(members[item])
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(self.order)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    def add(self, item: Any, /) -> None:
        super().add(item)
        self.order.setdefault(item)

    def pop(self) -> Any:
        first = next(iter(self), None)
        self.remove(first)
        return first


def ordered(members: set[Any], *sources: Iterable[Any]) -> OrderedSet:
    made = OrderedSet()
    set.update(made, members)
    return made.arrange(*sources)


def keeping_order(name: str) -> Callable[..., Any]:
    def method(self: OrderedSet, /, *others: Any) -> Any:
        if not isinstance(self, OrderedSet):
            raise TypeError(name)
        takes_item = name in ("remove", "discard")
        if not takes_item:
            others = tuple(list(o) if isinstance(o, Iterator) else o for o in others)
        result = getattr(set, name)(self, *others)
        if type(result) is set:
            return ordered(result, self, *others)
        if result is not NotImplemented:
            self.arrange(*(() if takes_item else others))
        return result

    return method


CHANGES = """clear copy discard remove update union difference difference_update intersection
    intersection_update symmetric_difference symmetric_difference_update
    __ior__ __iand__ __isub__ __ixor__"""
for change in CHANGES.split():
    setattr(OrderedSet, change, keeping_order(change))
OrderedSet.__name__ = OrderedSet.__qualname__ = "set"
OrderedSet.__module__ = "builtins"
