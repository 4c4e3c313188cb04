"""Keeps the ball in play, and aims it at a brick as far as the rule lets it."""

from breakout import (
    BALL_RADIUS,
    BRICK_HEIGHT,
    PADDLE_HALF,
    WIDTH,
    Ball,
    Brick,
    State,
    landing,
    rebound,
)

# The gentlest strokes come first, so that they win if the rule makes no difference.
PLACES = [0.0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45, -0.6, 0.6, -0.75, 0.75, -0.9, 0.9]
SWINGS = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0, -4.0, 4.0]

# The next stroke: its frame, where the paddle is then, and how far it has just moved.
due, goal, swing = 0, 0.0, 0.0


def fold(x: float) -> float:
    """Where the side walls leave a ball that would have flown straight on to `x`."""
    room = WIDTH - 2 * BALL_RADIUS
    return BALL_RADIUS + room - abs((x - BALL_RADIUS) % (2 * room) - room)


def error(ball: Ball, vx: float, vy: float, targets: list[Brick]) -> float:
    """By how much a ball that leaves this way misses the middle of the nearest target."""
    return min(
        abs(fold(ball.x + vx * (brick.y + BRICK_HEIGHT / 2 - ball.y) / vy) - brick.x)
        for brick in targets
    )


def best_stroke(ball: Ball, bricks: list[Brick]) -> tuple[float, float]:
    # The bricks come row by row, so this keeps the lowest of each column.
    targets = list({brick.x: brick for brick in bricks}.values())
    best, least = (ball.x, 0.0), WIDTH
    for move in SWINGS:
        for place in PLACES:
            x = ball.x - place * PADDLE_HALF
            if PADDLE_HALF <= min(x, x - move) and max(x, x - move) <= WIDTH - PADDLE_HALF:
                vx, vy = rebound(ball.vx, ball.vy, place, move)
                # A flat shot is slow to come back, so it has to be clearly better.
                cost = error(ball, vx, vy, targets) + abs(vx / vy)
                if cost < least:
                    best, least = (x, move), cost
    return best


def update(state: State) -> float | None:
    global due, goal, swing
    # Wait until the ball falls and is below the bricks, so as not to aim at one that it will break.
    if state.frame >= due:
        is_clear = all(brick.y < state.ball.y for brick in state.bricks)
        ball = landing() if state.ball.vy > 0 and is_clear else None
        if ball is None:
            return WIDTH / 2 - state.paddle_x
        due = ball.frame
        goal, swing = best_stroke(ball, state.bricks)
    return swing if state.frame == due - 1 else goal - swing - state.paddle_x
