"""In place of `random`, whose sequence in Sub-Python is not CPython's: a Lehmer generator."""

MODULUS = 2**31 - 1
state = 1


def seed(value: int) -> None:
    global state
    state = value


def draw() -> int:
    global state
    state = state * 48271 % MODULUS
    return state


def random() -> float:
    return draw() / MODULUS


def randrange(stop: int) -> int:
    return (draw() * MODULUS + draw()) % stop
