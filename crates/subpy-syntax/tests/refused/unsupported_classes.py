from typing import ClassVar as Shared
class A(B, C): pass
class D(metaclass=M): pass
class E:
    def __new__(cls): pass
    def __inti__(self): pass
    __getattr__ = dict.get
    seed: InitVar[int]
    _: "dataclasses.KW_ONLY"
    if DEBUG:
        log: list = []
a.__class__ = E
f.__name__, b.__doc__ = "g", ""
