"""A docstring."""
from __future__ import annotations
from .. import a
from .b.c import d
@first
@second(1)
class _Tank(__Base):
    __hp: int = 3
    def __aim(self, __x, /, y=1, *, z, **named):
        global __count
        self.__x, __dunder__ = f(__x=__x, **named), {**named, 1: ...}
    class __Inner: del __a, b.c
__outside = 1
