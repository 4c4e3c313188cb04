"""Print the seconds that this Python takes to call `update` twice, with a ready-made state."""

import math
import runpy
import time
from pathlib import Path
from types import SimpleNamespace

FRAMES = 200_000


def distance(x1: float, y1: float, x2: float, y2: float) -> float:
    return math.hypot(x1 - x2, y1 - y2)


def angle_to(x1: float, y1: float, x2: float, y2: float) -> float:
    return math.degrees(math.atan2(y2 - y1, x2 - x1)) % 360


def angle_diff(a: float, b: float) -> float:
    return (b - a + 180) % 360 - 180


def main() -> None:
    helpers = {helper.__name__: helper for helper in (distance, angle_to, angle_diff)}
    update = runpy.run_path(str(Path(__file__).parent / "bots/small.py"), helpers)["update"]
    tank = SimpleNamespace(x=4.5, y=9.5, angle=300.0, can_fire=True)
    enemy = SimpleNamespace(x=15.5, y=3.5)
    state = SimpleNamespace(
        frame=99, me=tank, enemy=enemy, incoming_missiles=[SimpleNamespace(eta=9)]
    )
    start = time.process_time()
    for _ in range(FRAMES):
        update(state)
        update(state)
    print((time.process_time() - start) / FRAMES)


if __name__ == "__main__":
    main()
