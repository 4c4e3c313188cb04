from dataclasses import asdict, dataclass, field, replace
from typing import ClassVar


@dataclass(frozen=True)
class Gun:
    reach: ClassVar[int] = 5
    rounds: int = 3
    spare: ClassVar[int] = field(default=2)


@dataclass(frozen=True)
class LongGun(Gun):
    reach: int = 9


@dataclass(frozen=True)
class FixedGun(Gun):
    rounds: ClassVar[int] = 1


class Worn(Gun):
    pass


print(Gun(), Gun.spare, LongGun(7, 8), replace(LongGun(), rounds=0))
print(FixedGun(), FixedGun().rounds, asdict(FixedGun()), asdict(LongGun()))
worn = Worn()
worn.reach = 4
print(worn.reach)


@dataclass
class Counted:
    shots: int = field(default=0, init=False)

    def __init__(self, shots=0):
        self.shots = shots


try:
    replace(Counted(), shots=1)
except TypeError:
    print("not replaced")


class Bare:
    rounds = field(default=1)


class Shared:
    rounds: ClassVar[list] = field(default_factory=list)


class Late(Gun):
    reach: int = 1
    rounds: int = field()


for wrong in (Bare, Shared, Late):
    try:
        dataclass(frozen=True)(wrong)
    except TypeError:
        print(wrong.__name__, "is no dataclass")
