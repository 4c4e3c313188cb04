# The order in which the two sides of an operator are asked.
def declining(name):
    def method(self, other):
        print(type(self).__name__, name, end="; ")
        return NotImplemented

    return method


class Base:
    __add__ = declining("add")
    __radd__ = declining("radd")
    __iadd__ = declining("iadd")
    __rmul__ = declining("rmul")
    __lt__ = declining("lt")
    __gt__ = declining("gt")
    __eq__ = declining("eq")


class Inherits(Base):
    pass


class Overrides(Base):
    __radd__ = declining("own radd")


def grow(left, right):
    left += right
    return left


def attempt(action, left, right):
    try:
        print(action(left, right))
    except TypeError:
        print("TypeError")


for right in Base(), Inherits(), Overrides(), 1:
    attempt(lambda a, b: a + b, Base(), right)
    attempt(grow, Base(), right)
    attempt(lambda a, b: a < b, Base(), right)
    attempt(lambda a, b: a != b, Base(), right)


class Takes:
    def __radd__(self, other):
        return "radd"

    def __rmul__(self, other):
        return "rmul"

    def __rmod__(self, other):
        return "rmod"

    def __iter__(self):
        return iter([7])

    def __str__(self):
        return "text"


for left in [1], (1,), "%s":
    attempt(grow, left, Takes())
    attempt(lambda a, b: a * b, left, Takes())
    attempt(lambda a, b: a % b, left, Takes())
    attempt(lambda a, b: a * b, left, Base())
