# A sparring partner for champion. It simulates its escapes, shoots missiles down, banks shots and
# fights in one of several styles: the one named in STYLE, or else one drawn for each match.
import math
import random
from collections import namedtuple

STYLE = None

# stand: the range that it likes with its barrier spent, and rush: with it ready.
# shoot: the range within which it fires. nerve: whether it dodges only at the last moment.
# parry: whether it would rather shoot a missile down than dodge it.
Style = namedtuple("Style", "stand rush shoot nerve parry")
STYLES = {
    "rusher": Style(stand=4.5, rush=1.0, shoot=99, nerve=False, parry=False),
    "charger": Style(stand=5.0, rush=0.7, shoot=99, nerve=True, parry=False),
    "brawler": Style(stand=0.7, rush=0.7, shoot=2.3, nerve=True, parry=True),
    "duellist": Style(stand=2.6, rush=1.8, shoot=2.6, nerve=True, parry=False),
    "stalker": Style(stand=1.5, rush=1.5, shoot=99, nerve=True, parry=False),
    "sniper": Style(stand=6.0, rush=6.0, shoot=99, nerve=False, parry=False),
    "camper": Style(stand=3.0, rush=3.0, shoot=99, nerve=False, parry=True),
}
name = STYLE or random.choice(list(STYLES))
style = STYLES[name]

AHEAD = 36
TOUCH = TANK_RADIUS + MISSILE_RADIUS + 0.01
escape = ("stop", 0)
bank = None
parried = {}


def point_gun(me, x, y):
    far = max(distance(me.x, me.y, x, y), 0.5)
    return angle_to(me.x, me.y, x, y) - math.degrees(MUZZLE_OFFSET / far)


def choose_aim(state):
    global bank
    me, enemy = state.me, state.enemy
    if line_of_sight(me.x, me.y, enemy.x, enemy.y):
        gap = distance(me.x, me.y, enemy.x, enemy.y)
        frames = gap / MISSILE_SPEED
        lead = frames * (0.25 if frames < 20 else (0, 0.5, 1)[state.frame // 90 % 3])
        for x, y in ((enemy.x + enemy.vx * lead, enemy.y + enemy.vy * lead), (enemy.x, enemy.y)):
            aim = point_gun(me, x, y)
            if distance(*trace_shot(me.x, me.y, aim).points[1], me.x, me.y) > gap - 0.7:
                return aim
    if me.can_fire and style.shoot > 9:
        for aim in [bank or 0] + [me.angle + random.uniform(-70, 70) for _ in range(4)]:
            shot = trace_shot(me.x, me.y, aim)
            if shot.hits == "enemy" and shot.frames < 80:
                bank = aim
                return aim
    return None


def travel(me, x, y):
    route = find_path(me.x, me.y, x, y)
    for cell in (route or [])[2::-1]:
        if can_drive(me.x, me.y, *cell) or cell == route[0]:
            x, y = cell
            break
    heading = angle_to(me.x, me.y, x, y)
    dig = route is None and trace_shot(me.x, me.y, me.angle).hits == "brick"
    return "forward" if abs(angle_diff(me.angle, heading)) < 60 else "stop", heading, dig


def wish(state):
    """The drive, steer and fire that it would like if nothing were flying at it."""
    me, enemy = state.me, state.enemy
    gap = distance(me.x, me.y, enemy.x, enemy.y)
    aim = choose_aim(state)
    home = name == "camper" or (state.frames_left < 400 and me.hp == enemy.hp)
    goal = (state.width / 2, state.height / 2) if home else (enemy.x, enemy.y)
    liked = style.rush if me.barrier_cooldown < 10 or me.barrier else style.stand
    astray = distance(me.x, me.y, *goal) > (0.6 if home else liked)
    shooting = gap <= style.shoot or not find_path(me.x, me.y, *goal)
    if aim is None or (astray and gap > 3 and (me.reload > 10 or not shooting)):
        return travel(me, *goal)
    drive = "backward" if gap < liked - 0.4 else "forward" if astray and not home else "stop"
    fire = shooting and abs(angle_diff(me.angle, aim)) <= TURN_RATE and not enemy.barrier
    return drive, aim, fire


def survival(me, flights, first, frames, then):
    """The frames that it lasts by the move `first` for so many frames, and `then` after."""
    x, y, angle = me.x, me.y, me.angle
    for frame, points in enumerate(flights):
        drive, steer = first if frame < frames else then
        x, y, angle = predict_move(x, y, angle, drive, steer)
        for px, py in points:
            if distance(x, y, px, py) < TOUCH:
                return frame
    return AHEAD


def parry_aim(me, missile):
    for wait in range(me.reload, min(missile.eta, 12)):
        for frame in range(wait + 1, missile.eta + 1):
            x, y = missile_at(missile, frame)
            if distance(me.x, me.y, x, y) <= (frame - wait + 0.5) * MISSILE_SPEED:
                aim = point_gun(me, x, y)
                if abs(angle_diff(me.angle, aim)) <= TURN_RATE * (wait + 1):
                    return aim, wait
                break
    return None


def defend(state, missiles, wanted):
    global escape
    me = state.me
    flights = [[] for _ in range(AHEAD)]
    for missile in missiles:
        for frame in range(AHEAD):
            point = missile_at(missile, frame + 1)
            if point and distance(me.x, me.y, *point) < 0.5 + frame * FORWARD_SPEED:
                flights[frame].append(point)
    while flights and not flights[-1]:
        flights.pop()
    move = wanted[:2]
    if survival(me, flights, move, AHEAD, move) == AHEAD:
        return wanted

    first = missiles[0]
    parry = parry_aim(me, first) if first.eta < 22 and not me.barrier else None
    if not (parry and style.parry):
        turns = (0, 30, -30, 60, -60, 90, -90, 140, -140)
        moves = [(drive, me.angle + turn) for turn in turns for drive in ("forward", "backward")]
        moves = [escape, *moves, ("stop", me.angle)]
        if style.nerve or (wanted[2] and me.can_fire):
            for other in moves:
                if survival(me, flights, move, 2, other) == AHEAD:
                    escape = other
                    return wanted
        for other in moves:
            if survival(me, flights, other, AHEAD, other) == AHEAD:
                escape = other
                return (*other, False)
    if not parry:
        return wanted
    if parry[1] == 0 and me.can_fire:
        parried[first.id] = state.frame + first.eta // 2 + 1
    return "stop", parry[0], parry[1] == 0


def update(state):
    me = state.me
    near = [m for m in state.incoming_missiles[:6] if distance(me.x, me.y, m.x, m.y) < 7]
    live = [m for m in near if parried.get(m.id, 0) <= state.frame]
    wanted = wish(state)
    drive, steer, fire = defend(state, live, wanted) if live else wanted
    x, y, _ = predict_move(me.x, me.y, me.angle, drive, steer)
    points = [missile_at(missile, 1) for missile in near]
    barrier = any(point and distance(x, y, *point) < TOUCH for point in points)
    if name == "charger" and 1 <= me.reload <= 25:
        # It crosses the last stretch behind its barrier, and arrives with its gun loaded.
        barrier = barrier or distance(x, y, state.enemy.x, state.enemy.y) < 2.6
    return {"drive": drive, "steer": steer, "fire": fire, "barrier": barrier}
