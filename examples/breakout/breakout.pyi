"""What the game gives to a script. This file is only for editors."""

from dataclasses import dataclass
from typing import Final

WIDTH: Final[float] = 240.0
"""From wall to wall."""
BALL_RADIUS: Final[float] = 3.0
"""The ball turns this far from a wall."""
PADDLE_HALF: Final[float] = 30.0
"""From the paddle's centre to its end."""
PADDLE_SPEED: Final[float] = 8.0
"""The most that the paddle moves in a frame."""
BRICK_HEIGHT: Final[float] = 12.0
"""From a brick's top to its bottom."""

@dataclass(frozen=True)
class State:
    """What `update` is given. It returns how far to move the paddle to the right."""

    frame: int
    """Counts from 0."""
    ball: Ball
    """The ball."""
    paddle_x: float
    """The paddle's centre."""
    bricks: list[Brick]
    """The bricks that still stand."""

@dataclass(frozen=True)
class Ball:
    """The ball at one moment."""

    frame: int
    """The frame in which it is here."""
    x: float
    """From the left wall."""
    y: float
    """From the top."""
    vx: float
    """To the right, in a frame."""
    vy: float
    """Down, in a frame."""

@dataclass(frozen=True)
class Brick:
    """A brick's centre."""

    x: float
    """From the left wall."""
    y: float
    """From the top."""

def landing() -> Ball | None:
    """The ball as it next comes down to the paddle's height; None if it has fallen past. Fuel: 5, plus 1 a frame."""

def stop() -> None:
    """Ends the game. Fuel: 1."""

def rebound(vx: float, vy: float, place: float, paddle_vx: float) -> tuple[float, float]:
    """The vx and vy with which a ball would leave the paddle. Its left end is place -1, its right 1. Fuel: 10."""
