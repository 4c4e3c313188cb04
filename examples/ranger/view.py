"""What the bot knows in this frame."""

import math
from dataclasses import dataclass, field

from vec import Vec


# `@dataclass` writes `__init__`, `__repr__` and `__eq__` from the fields that are listed.
@dataclass
class View:
    me: Vec = field(default_factory=lambda: Vec(0, 0))
    enemy: Vec = field(default_factory=lambda: Vec(0, 0))
    enemy_velocity: Vec = field(default_factory=lambda: Vec(0, 0))
    angle: float = 0.0
    can_fire: bool = False

    def refresh(self, state) -> None:
        """Takes in a new frame. A plan keeps one `View`, and so always sees the latest."""
        me, enemy = state.me, state.enemy
        self.me, self.enemy = Vec(me.x, me.y), Vec(enemy.x, enemy.y)
        self.enemy_velocity = Vec(enemy.vx, enemy.vy)
        self.angle, self.can_fire = me.angle, me.can_fire

    def is_facing(self, angle: float, within: float) -> bool:
        return abs(angle_diff(self.angle, angle)) <= within

    def aim(self) -> float | None:
        """The angle at which a shot meets the enemy, or `None` if a wall is in the way."""
        # Guess how long the missile flies, see where the enemy is by then, and guess again.
        target = self.enemy
        for _ in range(3):
            frames = abs(target - self.me) / MISSILE_SPEED
            target = self.enemy + self.enemy_velocity * frames
        # The gun is on the tank's right, so turn a little to the left.
        arrow = target - self.me
        angle = arrow.angle - math.degrees(math.atan2(MUZZLE_OFFSET, abs(arrow)))
        muzzle = trace_shot(*self.me, angle).points[0]
        return angle if line_of_sight(*muzzle, *target) else None
