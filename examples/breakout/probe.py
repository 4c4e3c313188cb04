"""Finds out how the paddle deflects the ball, by taking it in every way and keeping a record.

A case is a fifth of the paddle, the side that the ball comes from, and how the paddle moves.
"""

import math
import random

from breakout import PADDLE_HALF, PADDLE_SPEED, WIDTH, Ball, State, landing, stop

ZONES = [1, 2, 3, 4, 5]
SIDES = ["left", "right"]
MOVES = {"still": 0.0, "left": -3.0, "right": 3.0}
HITS_PER_CASE = 5

# Places run from -1 at the paddle's left end to 1 at its right.
ZONE_WIDTH = 0.4
BORDER = 0.03
# A ball nearer to the vertical than this, in degrees, comes from neither side.
LEAST_SLANT = 10

# For each case, its hits: the place, and the ball before and after.
record: dict[tuple[int, str, str], list[tuple[float, Ball, Ball]]] = {
    (zone, side, move): [] for zone in ZONES for side in SIDES for move in MOVES
}
left_out = {"on the paddle's side": 0, "on a zone's border": 0, "from straight above": 0}

previous: State | None = None
# The next stroke: its frame, where the paddle is then, and how far it has just moved.
due, goal, swing = 0, 0.0, 0.0


def slant(ball: Ball) -> float:
    """Degrees from the vertical; above 0 if it moves to the right."""
    return math.degrees(math.atan2(ball.vx, abs(ball.vy)))


def side_of(ball: Ball) -> str | None:
    if abs(slant(ball)) < LEAST_SLANT:
        return None
    return "left" if ball.vx > 0 else "right"


def note(before: State, after: State) -> None:
    """Records a hit, if the paddle was what turned the ball between these two frames."""
    ball = after.ball
    if ball.frame < due or before.ball.vy < 0 or not 10 < ball.x < WIDTH - 10:
        return
    if ball.y < before.ball.y - 10 or (ball.vy > 0 and ball.vx == before.ball.vx):
        return  # A new serve, or no hit.
    place = (ball.x - after.paddle_x) / PADDLE_HALF
    zone, within = divmod(place + 1, ZONE_WIDTH)
    side = side_of(before.ball)
    moved = after.paddle_x - before.paddle_x
    if ball.vy > 0 or abs(place) > 1:
        left_out["on the paddle's side"] += 1
    elif not BORDER < within < ZONE_WIDTH - BORDER:
        left_out["on a zone's border"] += 1
    elif side is None:
        left_out["from straight above"] += 1
    else:
        move = "still" if moved == 0 else "left" if moved < 0 else "right"
        record[int(zone) + 1, side, move].append((place, before.ball, ball))


def choose_stroke(ball: Ball, state: State) -> tuple[float, float]:
    """A stroke for a case that needs more hits, or else one that misses, to get a new serve."""
    reach = (ball.frame - state.frame - 1) * PADDLE_SPEED
    strokes = []
    for (zone, side, move), hits in record.items():
        if side == side_of(ball) and len(hits) < HITS_PER_CASE:
            x = ball.x - ((zone - random.random()) * ZONE_WIDTH - 1) * PADDLE_HALF
            start = x - MOVES[move]
            fits = PADDLE_HALF < min(x, start) and max(x, start) < WIDTH - PADDLE_HALF
            if fits and abs(start - state.paddle_x) < reach:
                strokes.append((x, MOVES[move]))
    return random.choice(strokes) if strokes else (0.0 if ball.x > WIDTH / 2 else WIDTH, 0.0)


def print_table() -> None:
    print("zone  ball from  paddle  hits  left  up  right  angle in  angle out  steepness  speed")
    for (zone, side, move), hits in record.items():
        count = len(hits)
        angles = [slant(after) for _, _, after in hits]
        left, right = sum(a < -LEAST_SLANT for a in angles), sum(a > LEAST_SLANT for a in angles)
        angle_in = sum(slant(before) for _, before, _ in hits) / count
        size = sum(abs(angle) for angle in angles) / count
        steepness = "steep" if size < 20 else "middle" if size < 40 else "shallow"
        # Along the diagonal: either axis alone would mix a change of angle into it.
        speed = sum(math.hypot(b.vx, b.vy) / math.hypot(a.vx, a.vy) for _, a, b in hits) / count
        print(
            f"{zone:4}  {side:9}  {move:6}  {count:4}  {left:4}  {count - left - right:2}  "
            f"{right:5}  {round(angle_in):8}  {round(sum(angles) / count):9}  {steepness:9}  "
            f"{speed:5.0%}"
        )
    print("\nLeft out:", ", ".join(f"{count} {why}" for why, count in left_out.items()))


def ask(question: str, answer: bool) -> bool:
    print(f"{question:66}{'yes' if answer else 'no'}")
    return answer


def name_the_rule() -> str:
    hits = [(move, *hit) for (_, _, move), hits in record.items() for hit in hits]
    # The place, the paddle's move, and what the hit added to vx.
    pushes = [(place, MOVES[move], after.vx - before.vx) for move, place, before, after in hits]
    angles = [angle for _, angle in sorted((place, slant(after)) for _, place, _, after in hits)]
    print()
    if ask("Does every hit mirror the way in?", all(push == 0 for _, _, push in pushes)):
        return "mirror"
    if ask("Does the place alone decide the angle, whatever the way in?", angles == sorted(angles)):
        return "angle"
    follows = all(push == 0 if move == 0 else push * move >= 0 for _, move, push in pushes)
    if ask("Does a still paddle mirror, and a moving one drag the ball?", follows):
        return "spin"
    outward = all(push * place >= 0 for place, _, push in pushes)
    if ask("Does each half of the paddle push the ball toward its own side?", outward):
        return "additive"
    return "unknown"


def update(state: State) -> float | None:
    global previous, due, goal, swing
    if previous is not None:
        note(previous, state)
    previous = state

    if state.frame >= due:
        ball = landing()
        if ball is None:
            return None
        if all(len(hits) >= HITS_PER_CASE for hits in record.values()):
            print_table()
            print("\nmodel:", name_the_rule())
            stop()
            return None
        due = ball.frame
        goal, swing = choose_stroke(ball, state)
    return swing if state.frame == due - 1 else goal - swing - state.paddle_x
