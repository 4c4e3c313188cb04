from dataclasses import dataclass


class Tank:
    __slots__ = ()
    hp = 5

    @property
    def speed(self):
        return "the base's"


class Fast(Tank):
    __slots__ = ("hp", "speed")


@dataclass(slots=True)
class Heavy(Tank):
    speed: int = 1
    hp: int = 9


fast, heavy = Fast(), Heavy(2)
print(hasattr(fast, "hp"), hasattr(fast, "speed"), Tank().hp, Tank().speed)
fast.hp, fast.speed = 1, 2
print(fast.hp, fast.speed, heavy)
del heavy.hp
print(hasattr(heavy, "hp"))
