"""A value as the debugger shows it: `repr`, but that no code of the program's runs."""

import enum
import re
from collections import Counter
from typing import Any

SHOWN_CHARS = 200
# The instances being shown, outermost first. It is `None` while the program itself runs.
showing: list[Any] | None = None


def fields(instance: Any) -> str:
    """An instance by its attributes."""
    if isinstance(instance, enum.Enum):
        return f"<{type(instance).__name__}.{instance.name}: {instance.value!r}>"
    if isinstance(instance, BaseException):
        parts = [repr(arg) for arg in instance.args]
    elif isinstance(instance, tuple):
        parts = [
            f"{k}={v!r}" for k, v in zip(getattr(instance, "_fields", ()), instance, strict=True)
        ]
    else:
        state: Any = object.__getstate__(instance)
        tables = state if isinstance(state, tuple) else [state]
        held = {k: v for table in tables for k, v in (table or {}).items()}
        parts = [f"{k}={v!r}" for k, v in held.items()]
    return f"{type(instance).__name__}({', '.join(parts)})"


def shown_by_fields(made: Any) -> Any:
    """The decorator of each of the program's classes."""
    if not isinstance(made, type):
        return made
    own: Any = made.__repr__

    def represent(instance: Any) -> Any:
        if showing is None:
            return own(instance)
        if any(instance is outer for outer in showing):
            return "..."
        showing.append(instance)
        try:
            return fields(instance)
        finally:
            showing.pop()

    type.__setattr__(made, "__repr__", represent)
    return made


def show(value: Any) -> str:
    """With no addresses or modules, and cut."""
    global showing
    showing = []
    try:
        # The debugger does not sort a `Counter`.
        text = f"Counter({dict(value)})" if isinstance(value, Counter) and value else repr(value)
        text = re.sub(r" at 0x[0-9a-f]+>", ">", text)
    finally:
        showing = None
    text = re.sub(r"<function (?:[\w<>]+\.)+", "<function ", text)
    text = re.sub(r"<generator object [\w<>.]+>", "<generator object>", text)
    text = re.sub(r"<class '__main__\.(?:[\w<>]+\.)*", "<class '__main__.", text)
    text = re.sub(r"<module ('\w+')[^>]*>", r"<module \1>", text)
    return text if len(text) <= SHOWN_CHARS else text[:SHOWN_CHARS] + "..."
