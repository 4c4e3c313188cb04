"""A point or an arrow on the field, which can be added and scaled like a number."""

import math


class Vec:
    # `self` is the vector that a method is called on. `__init__` fills in a new one.
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    # Python calls the methods with two underscores at each end for you: this one for `a + b`,
    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    # this one for `a - b`,
    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    # this one for `a * 3`,
    def __mul__(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor)

    # this one for `abs(a)`, which is the arrow's length,
    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)

    # this one for `x, y = a` and for `*a` in a call,
    def __iter__(self):
        yield self.x
        yield self.y

    # and this one for `print(a)`.
    def __repr__(self) -> str:
        return f"Vec({self.x:.2f}, {self.y:.2f})"

    # A property is read like a field, with no brackets: `a.angle`.
    @property
    def angle(self) -> float:
        """Where the arrow points, in degrees."""
        return math.degrees(math.atan2(self.y, self.x))
