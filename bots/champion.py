# The top of the ladder. A tank that sees a shot coming can nearly always dodge it, so the fight
# is about the sure shots: those from close by, or at a tank that a wall hems in.
#
# - It keeps a plan for the next half second, and tries variations of it (`replan`).
# - A plan is good if no missile hits, and I get a sure shot before the enemy does (`judge`).
# - It aims by playing out the enemy's escapes, and covering them all (`best_shot`).
# - What it cannot dodge it shoots down (`parry`), and the barrier comes last of all.
import math
import random

HIT = TANK_RADIUS + MISSILE_RADIUS
DRIVES = ("forward", "backward")
LEG = 3  # frames in one leg of a plan
LEGS = 12
HORIZON = LEG * LEGS
TRIES = 3  # variations tried at a time, when all is calm
RESERVE = 25000  # fuel kept back from planning, for aiming

# Weights, found by playing matches. A sure shot is worth 1.
PATIENCE = 0.95  # what a leg's delay leaves of a chance to shoot
FORESIGHT = 0.95  # and of a risk of being shot at
CAUTION = 1.39  # the weight of risks against chances
LEAD_CAUTION = -0.32  # its change when I would win by trading hits
LAST_CAUTION = 0.4  # and on my last hit point
DAMAGE = 2.11  # the weight of a missile that hits, against a risk
TEMPO = 0.51  # what shooting first takes off the worth of the answer
MARGIN = 0.35  # cells added to the enemy's sure range
BLUR = 0.36  # cells over which a risk fades
STRETCH = 0.23  # cells added to my own sure range
HOPE = 0.4  # cells over which a chance fades
PACE = 1.77  # how much of the enemy's recent speed toward me I expect it to keep up
WALL = 0.65  # cells added to the enemy's sure range by a wall beside me
ITS_WALL = 0.67  # and to mine, by a wall beside it
LEAN = 0.25  # how far I fear that the enemy will lean out from behind a wall
MY_GUARD = 0.56  # what is left of a risk if my gun is ready to parry
ITS_GUARD = 0.63  # and of a chance, if the enemy's is
MY_SHIELD = 0.54  # the cost of using up my barrier
ITS_SHIELD = 0.51  # the gain in making the enemy use up its own
PARRY = 0.88  # the cost of a parry, besides the time to reload
RACE = 0.45  # its growth when I would win by trading hits
POT_SHOT = 0.09  # the gain in a shot that can be dodged
POT_RANGE = 4.29  # nearer than this, I keep my shot for a sure one
SURE = 0.9  # the share of the escapes that a sure shot covers
RANGE = 3.13  # how near I go with no better reason
PULL = 0.08  # the gain in each cell toward my goal

me = enemy = None
plan = [("stop", None)] * LEGS  # each leg's drive and heading; no heading means "at the enemy"
course = []  # the same with every heading worked out
plan_age = 3 * LEG - 1  # in frames; the first frame renews it
plan_is_hit = False
known = set()  # the ids of the missiles that the plan knows of
target = None  # the id of the one that I am about to shoot down
danger = []  # for each frame ahead, the places of the missiles that I could run into
lead = 0.0  # degrees from the enemy's bearing to my aim
pace = 0.0  # how fast the enemy has lately been coming at me
bank = 0.0  # the last angle that was worth firing at a hidden enemy
post = None  # the best cell that I can reach, when I cannot reach my goal
walled_off = False  # whether no route leads to the enemy
last_hurt = 0  # the last frame in which a tank was hurt
is_armed = False  # whether the enemy has ever fired


def barrier_left(tank):
    return max(0, tank.barrier_cooldown - (BARRIER_RECHARGE - BARRIER_FRAMES))


def gun_wait(tank, its_missiles):
    """The frames until a tank can fire. With all its missiles out, one must end first."""
    wait = max(tank.reload, barrier_left(tank))
    while wait < HORIZON and sum(bool(missile_at(m, wait)) for m in its_missiles) >= MAX_MISSILES:
        wait += LEG
    return wait


def is_straight(missile, t):
    """Whether a missile flies for t more frames without meeting a wall."""
    point = missile_at(missile, t)
    return point and distance(missile.x + missile.vx * t, missile.y + missile.vy * t, *point) < 0.01


def meeting(x, y, aim, missile, wait=0, offset=MUZZLE_OFFSET):
    """The frames that a shot from (x, y) after `wait` takes to cancel a missile, or None."""
    cos, sin = math.cos(math.radians(aim)), math.sin(math.radians(aim))
    dx = missile.x + missile.vx * wait - x + sin * offset
    dy = missile.y + missile.vy * wait - y - cos * offset
    vx, vy = missile.vx - cos * MISSILE_SPEED, missile.vy - sin * MISSILE_SPEED
    closing, speed = -(dx * vx + dy * vy), vx * vx + vy * vy
    discriminant = closing * closing - speed * (dx * dx + dy * dy - 4 * MISSILE_RADIUS**2)
    if closing <= 0 or discriminant <= 0 or speed < 1e-9:
        return None
    t = max(math.ceil((closing - math.sqrt(discriminant)) / speed), 1)
    return t if wait + t <= missile.eta and is_straight(missile, wait + t) else None


def live_missiles(state):
    """The missiles worth watching, the most urgent first, less a pair that will cancel."""
    mine = [m for m in state.my_missiles if not m.bounced][-MAX_MISSILES:]
    others = state.incoming_missiles[:8]
    for shot in mine:
        for other in others:
            t = meeting(shot.x, shot.y, angle_to(0, 0, shot.vx, shot.vy), other, offset=0)
            if t and is_straight(shot, t):
                return [m for m in others + mine if m.id != shot.id and m.id != other.id]
    return others + mine


def forecast(missiles, tank, is_me):
    """For each frame ahead, the places of the missiles that could hit `tank` by then."""
    places = [()] * (HORIZON + 1)
    for missile in missiles:
        harmless = missile.mine == is_me and not missile.bounced
        t = 1
        while t <= HORIZON:
            point = missile_at(missile, t)
            if point is None:
                break
            slack = distance(tank.x, tank.y, *point) - HIT - FORWARD_SPEED * t
            if slack > 0:
                t += int(slack / (MISSILE_SPEED + FORWARD_SPEED))
            elif not (harmless and is_straight(missile, t)):
                places[t] += (point,)
            t += 1
    return places


def gun_angle(x, y, target_x, target_y):
    """The angle that sends a missile through the target, from a gun right of (x, y)."""
    reach = max(distance(x, y, target_x, target_y), MUZZLE_OFFSET)
    return angle_to(x, y, target_x, target_y) - math.degrees(math.asin(MUZZLE_OFFSET / reach))


def is_clear(x, y, aim, length):
    """Whether a shot from (x, y) flies that far straight, or hits the enemy sooner."""
    shot = trace_shot(x, y, aim)
    return distance(x, y, *shot.points[1]) > length or (shot.hits == "enemy" and not shot.bounced)


def parry(missile):
    """How to shoot a missile down: (drive, aim, frames to wait), or None if I cannot."""
    ready = 0 if me.can_fire else max(me.reload, barrier_left(me), 1)
    for drive in ("stop", "backward"):
        x, y, angle, vx, vy = me.x, me.y, me.angle, missile.vx, missile.vy
        for wait in range(min(missile.eta, 16)):
            # Both are as fast, so they meet at the point that is as far from one as the other.
            dx, dy = missile.x + vx * wait - x, missile.y + vy * wait - y
            t = (dx * dx + dy * dy) / max(-2 * (dx * vx + dy * vy), 0.01)
            aim = gun_angle(x, y, x + dx + vx * t, y + dy + vy * t)
            x, y, angle = predict_move(x, y, angle, drive, aim)
            t = wait >= ready and meeting(x, y, angle, missile, wait)
            if t and is_clear(x, y, angle, t * MISSILE_SPEED):
                return drive, aim, wait
    return None


def hitting_angles(x, y, drive, turn, mines):
    """The lowest and highest shot from (x, y), in degrees from the enemy's bearing, that hits if
    it escapes by this drive and turn. None if the escape runs into one of `mines`."""
    bearing = angle_to(x, y, enemy.x, enemy.y)
    low, high, flown = 180, -180, 0
    # It moves once more before it can see my shot.
    ex, ey, angle = enemy.x + enemy.vx * 0.5, enemy.y + enemy.vy * 0.5, enemy.angle
    for places in mines[1:]:
        if flown:
            ex, ey, angle = predict_move(ex, ey, angle, drive, bearing + turn)
        flown += MISSILE_SPEED
        if places and any(distance(ex, ey, *place) < HIT for place in places):
            return None
        gap = distance(x, y, ex, ey)
        if gap - flown < HIT:
            # The law of cosines, in the triangle of me, the missile and the enemy.
            out = math.hypot(flown, MUZZLE_OFFSET)
            cosine = (out * out + gap * gap - HIT * HIT) / (2 * out * gap + 1e-9)
            if -1 < cosine < 1:
                half = math.degrees(math.acos(cosine))
                middle = angle_diff(bearing, angle_to(x, y, ex, ey))
                middle -= angle_to(0, 0, flown, MUZZLE_OFFSET)
                low, high = min(low, middle - half), max(high, middle + half)
            elif flown > gap:
                break
    return low, high


def best_shot(x, y, missiles):
    """The most escapes that one shot can cover, as a share; and the lowest and highest such."""
    mines = forecast(missiles[-5:], enemy, False)
    spans = [hitting_angles(x, y, "forward", turn, mines) for turn in (75, -75, 110, -110)]
    spans += [hitting_angles(x, y, "backward", turn, mines) for turn in (85, -85)]
    spans = [span for span in spans if span]
    covers = [(edge, [high for low, high in spans if low <= edge <= high]) for edge, _ in spans]
    shots = [(len(highs) / len(spans), edge, min(highs)) for edge, highs in covers if highs]
    return max(shots, default=(0, 0, 0))


def sees_flank(x, y, target_x, target_y, lean):
    """Whether the gun of a tank at (x, y), moved `lean` aside, sees an edge of the target."""
    gap = distance(x, y, target_x, target_y) + 0.001
    dx, dy = (y - target_y) / gap, (target_x - x) / gap
    for gun, edge in ((MUZZLE_OFFSET + lean, 0.34), (MUZZLE_OFFSET - lean, -0.34)):
        if line_of_sight(x + dx * gun, y + dy * gun, target_x + dx * edge, target_y + dy * edge):
            return True
    return False


def sure_range(x, y, facing, gun_x, gun_y, wall):
    """The range within which a tank at (x, y) cannot dodge the gun. `facing` is its degrees from
    pointing at the gun: side on, it needs no turn to get away."""
    reach = 1.65 if facing > 70 else 1.65 + (70 - facing) * (70 - facing) * 0.00015
    scale = 0.45 / (distance(x, y, gun_x, gun_y) + 0.001)
    dx, dy = (gun_y - y) * scale, (x - gun_x) * scale
    left, right = can_drive(x, y, x + dx, y + dy), can_drive(x, y, x - dx, y - dy)
    return reach if left and right else reach + wall if left or right else reach + 3 * wall


def advantage():
    """1 if I would win by trading hit for hit, -1 if I would lose, and 0 if it is close."""
    mine, its = [t.hp + (t.barrier_cooldown < RELOAD_FRAMES * (t.hp - 1) + 8) for t in (me, enemy)]
    return max(-1, min(mine - its, 1))


def survey(state):
    """What is the same for every plan: the enemy at the end of each leg, and the cost of a hit."""
    facing = abs(angle_diff(enemy.angle, angle_to(enemy.x, enemy.y, me.x, me.y)))
    my_range = sure_range(enemy.x, enemy.y, min(facing, 35), me.x, me.y, ITS_WALL) + STRETCH
    its_missiles = [m for m in state.incoming_missiles[:8] if not m.mine]
    its_gun = max(gun_wait(enemy, its_missiles), (facing - 10) / TURN_RATE)
    caution = CAUTION + LEAD_CAUTION * advantage() + (LAST_CAUTION if me.hp == 1 else 0)
    if not is_armed and state.frame > 900:
        caution = 0.1
    elif me.hp <= enemy.hp:
        caution /= 1 + (state.frame - last_hurt) / 1500  # a stalemate is worth breaking
    speed = min(max(pace * PACE, 0), FORWARD_SPEED)
    legs, x, y, weight, fear = [], enemy.x, enemy.y, 1, caution
    for t in range(LEG, HORIZON + 1, LEG):
        if t <= 12 and can_drive(x, y, x + enemy.vx * LEG, y + enemy.vy * LEG):
            x, y = x + enemy.vx * LEG, y + enemy.vy * LEG
        risk = fear * min(max((t - its_gun) / LEG + 0.5, 0), 1)
        risk *= MY_SHIELD if t + 8 > me.barrier_cooldown else 1
        chance = (ITS_GUARD if t + 4 > its_gun else 1) * (t + 6 >= barrier_left(enemy))
        chance *= ITS_SHIELD if t + 8 > enemy.barrier_cooldown else 1
        closer = speed * max(t - 12, 0)
        legs.append((x, y, risk, chance, MARGIN + closer, my_range + closer, weight))
        weight, fear = weight * PATIENCE, fear * FORESIGHT
    return legs, caution * DAMAGE


def judge(candidate, outlook, goal, places, my_gun, to_beat):
    """A plan's worth, whether a missile hits, and its course. `my_gun` is the frames until
    I can fire. The judging stops early if the plan cannot be worth `to_beat`."""
    (legs, hit_cost), (goal_x, goal_y, pull) = outlook, goal
    x, y, angle, moves = me.x, me.y, me.angle, []
    start = distance(x, y, goal_x, goal_y)
    # The frames in which the barrier ends, is ready, and has to go up.
    shielded, recharged, raised = barrier_left(me), me.barrier_cooldown, math.inf
    t = damage = worst = gain = progress = ahead = 0
    for (drive, heading), (ex, ey, risk, chance, margin, my_range, weight) in zip(candidate, legs):
        steer = angle_to(x, y, ex, ey) + lead if heading is None else heading
        moves.append((drive, steer))
        for _ in range(LEG):
            x, y, angle = predict_move(x, y, angle, drive, steer)
            t += 1
            for mx, my in places[t]:
                if distance(x, y, mx, my) < HIT + 0.01 and t > shielded:
                    if t > recharged:
                        damage += hit_cost * MY_SHIELD
                        shielded, recharged, raised = t + BARRIER_FRAMES - 1, math.inf, t
                    else:
                        damage += hit_cost * (1.1 - 0.003 * t)
                        shielded = t + 8  # so that the same missile is not counted again
        if max(gain, weight) - damage - worst < to_beat:
            return -math.inf, True, moves
        progress += start - distance(x, y, goal_x, goal_y)

        gap = distance(x, y, ex, ey)
        facing = abs(angle_diff(angle, angle_to(x, y, ex, ey)))
        in_sight = line_of_sight(x, y, ex, ey)
        ready = facing < 9 and chance and my_gun < min(t, raised - 1)
        if ready and (in_sight or sees_flank(x, y, ex, ey, 0)):
            odds = 1 / (1 + math.exp((gap - my_range) / HOPE))
            if odds > 0.4 or gap > POT_RANGE:
                odds *= 1 if in_sight else 0.6
                ahead = odds * chance * (1 - TEMPO * min(worst + damage, 1))
                gain, my_gun = max(gain, (ahead + POT_SHOT) * weight), t + RELOAD_FRAMES
        if t >= raised:
            my_gun, raised = max(my_gun, raised + BARRIER_FRAMES), math.inf
        feared = risk > worst and gap < 5.5 and t + 6 > shielded
        if feared and (in_sight or sees_flank(ex, ey, x, y, LEAN)):
            reach = sure_range(x, y, facing, ex, ey, WALL) + margin
            risk *= (1 - TEMPO * ahead) * (MY_GUARD if t + 4 > my_gun and facing < 30 else 1)
            worst = max(worst, risk / (1 + math.exp((gap - reach) / BLUR)))
    return gain - worst - damage + pull * progress / LEGS, damage > 0, moves


def variation(base, goal):
    """A plan that is worth a try: a sidestep and then a shot, or `base` with a random change."""
    drive = random.choice(DRIVES * 2 + ("stop",))
    dice = random.random()
    start = 0 if random.random() < 0.5 else random.randrange(LEGS - 1)
    if dice < 0.2:
        heading = angle_to(me.x, me.y, enemy.x, enemy.y) + random.uniform(-80, 80)
        sidestep = [(drive, heading)] * random.randint(1, 6)
        return sidestep + [(random.choice(DRIVES), None)] * (LEGS - len(sidestep))
    if dice < 0.3:
        return base[:start] + base[start + 1 :] + base[-1:]
    if dice < 0.4 and base[start][1] is not None:
        bent = (base[start][0], base[start][1] + random.gauss(0, 20))
        return [bent if leg == base[start] else leg for leg in base]
    onward = angle_to(me.x, me.y, goal[0], goal[1])
    heading = None if dice < 0.6 else onward if dice < 0.7 else random.uniform(0, 360)
    end = LEGS if random.random() < 0.35 else min(start + random.randint(1, 5), LEGS)
    return base[:start] + [(drive, heading)] * (end - start) + base[end:]


def replan(state, missiles, goal, tries):
    """Improves the plan, and decides whether to parry instead."""
    global plan, plan_is_hit, course, target
    outlook, my_gun = survey(state), gun_wait(me, state.my_missiles[:8])
    worth, plan_is_hit, course = judge(plan, outlook, goal, danger, my_gun, -math.inf)
    ways = [None] + [me.angle + turn for turn in (0, 30, -30, 65, -65, 120, -120)]
    escapes = [[(drive, way)] * LEGS for way in ways for drive in DRIVES] if plan_is_hit else []
    for attempt in range(len(escapes) + tries):
        if fuel_left() < RESERVE + 15000:
            break
        candidate = escapes[attempt] if attempt < len(escapes) else variation(plan, goal)
        verdict = judge(candidate, outlook, goal, danger, my_gun, worth)
        if verdict[0] > worth:
            plan, (worth, plan_is_hit, course) = candidate, verdict

    way = worth < -0.25 and my_gun < 16 and missiles and missiles[0].eta < 24 and parry(missiles[0])
    if way and fuel_left() > RESERVE:
        drive, aim, wait = way
        after = [(drive, aim)] * (1 + wait // LEG) + [("backward", None)] * LEGS
        others = forecast(missiles[1:], me, True)
        its_worth = judge(after, outlook, goal, others, wait + RELOAD_FRAMES, -math.inf)[0]
        if its_worth - PARRY - RACE * advantage() > worth:
            target = missiles[0].id


def choose_goal(state):
    """The place to drive at, and how much that matters."""
    global post, walled_off
    x, y, pull = enemy.x, enemy.y, PULL
    # On equal hit points, the tank nearer the centre wins when time runs out.
    hunting = me.hp != enemy.hp or state.frames_left > 18 * (state.width + state.height)
    if not hunting:
        x, y, pull = state.width / 2, state.height / 2, PULL + 60 / (state.frames_left + 40)
    elif distance(me.x, me.y, x, y) < RANGE and line_of_sight(me.x, me.y, x, y):
        return x, y, 0

    route = find_path(me.x, me.y, x, y)
    walled_off = hunting and route is None
    if route is None:
        # Try a random cell as a better post: nearer, or with a view of the enemy.
        post = post or (me.x, me.y)
        spread = distance(x, y, *post) + 1
        cell = (int(random.gauss(x, spread)) + 0.5, int(random.gauss(y, spread)) + 0.5)
        view = 8 * hunting * (line_of_sight(x, y, *cell) - line_of_sight(x, y, *post))
        if distance(x, y, *cell) - view < spread - 1 and find_path(me.x, me.y, *cell) is not None:
            post = cell
        route = find_path(me.x, me.y, *post) or []
    route = route[:5] + [post if walled_off else (x, y)]
    straight = [cell for cell in route if can_drive(me.x, me.y, *cell)] or route[:1]
    return (*straight[-1], pull)


def think(state, missiles):
    """Moves the plan on by a frame, and renews it after a leg or three, or at a new missile."""
    global plan, course, plan_age, plan_is_hit, known, danger, lead, target
    ids = {missile.id for missile in missiles}
    surprised = not ids <= known
    gap = distance(me.x, me.y, enemy.x, enemy.y)
    plan_age += 1
    if not surprised and (plan_age % LEG or (gap > 4.5 and plan_age < 3 * LEG and not plan_is_hit)):
        return
    done = round(plan_age / LEG)
    plan = plan[done:] + plan[-1:] * done
    plan_age, known, lead, target = 0, ids, lead * 0.7, None
    danger = forecast(missiles, me, True)
    goal = x, y, pull = choose_goal(state)
    if gap < 7 or any(danger):
        effort = (3 if gap < 3.8 else 1) * (3 if surprised and any(danger) else 1)
        replan(state, missiles, goal, TRIES * effort)
        return
    # Nothing can happen for a while, so there is no need to search.
    heading = angle_to(me.x, me.y, x, y)
    onward = abs(angle_diff(me.angle, heading)) < 60 and distance(me.x, me.y, x, y) > 0.15
    if me.reload < 8 and pull == PULL and line_of_sight(me.x, me.y, enemy.x, enemy.y):
        heading = None
    plan = course = [("forward" if onward else "stop", heading)] * LEGS
    plan_is_hit = False


def is_safe(drive, steer):
    """Whether the plan is hit no more if this frame's move is changed to this one."""
    x, y, angle = me.x, me.y, me.angle
    for t in range(plan_age + 1, 28 if any(danger) and not plan_is_hit else 0):
        x, y, angle = predict_move(x, y, angle, drive, steer)
        if danger[t] and any(distance(x, y, *place) < HIT for place in danger[t]):
            return False
        drive, steer = course[t // LEG]
    return True


def attack(drive, steer, missiles, spare):
    """The angle to fire at in this frame, or None. Only a `spare` missile is gambled."""
    global lead
    x, y, _ = predict_move(me.x, me.y, me.angle, drive, steer)
    gap = distance(x, y, enemy.x, enemy.y) + 0.001
    bearing = angle_to(x, y, enemy.x, enemy.y)
    facing = angle_diff(bearing, me.angle)
    flight = (gap - HIT) / MISSILE_SPEED
    absorbed = barrier_left(enemy) * (MISSILE_SPEED + FORWARD_SPEED) > max(gap - HIT, 0)
    in_sight = line_of_sight(x, y, enemy.x, enemy.y) or sees_flank(x, y, enemy.x, enemy.y, 0.1)
    if absorbed or not in_sight or abs(facing) > 14 + 25 / gap:
        return None

    # A little short of the full lead, which also hits if it slows down.
    t = max(flight - 3, 0)
    wanted = angle_diff(bearing, gun_angle(x, y, enemy.x + enemy.vx * t, enemy.y + enemy.vy * t))
    cover, low, high = best_shot(x, y, missiles) if gap < 5 else (0, 0, 0)
    if cover >= SURE:
        # The edges are left out, as I do not know the enemy's move in this frame.
        edge = min((high - low) / 2, 3 / gap)
        low, high = low + edge, high - edge
        if enemy.reload < flight:
            # The flank away from its gun is the hardest for it to parry on.
            wanted = high if angle_diff(bearing + 180, enemy.angle) > -15 else low
    elif spare and (gap > POT_RANGE or pace > 0.04):
        low = high = wanted
    else:
        return None

    def gets_through(offset):
        cancelled = any(meeting(x, y, bearing + offset, m) for m in missiles[:2])
        return not cancelled and is_clear(x, y, bearing + offset, gap - 0.2)

    good = list(filter(gets_through, (min(max(wanted, low), high), (low + high) / 2, low, high)))
    if not good and gap < 2.4:
        # A wall covers most of it, so any shot that touches it will do.
        low, high = -30 / gap, 16 / gap
        good = list(filter(gets_through, [side / gap for side in (-19, 5, -25, 11, -29, 15)]))
    for wish in good:
        lead, offset = good[0], min(max(wish, facing - TURN_RATE), facing + TURN_RATE)
        if low <= offset <= high and gets_through(offset):
            return bearing + offset if is_safe(drive, bearing + offset) else None
    return None


def blind_shot():
    """An angle that hits a walled-off enemy by a bounce, or a brick between us; or None."""
    global bank
    bearing = angle_to(me.x, me.y, enemy.x, enemy.y)
    for aim in [bank] + [random.uniform(0, 360) for _ in range(4)]:
        hits = trace_shot(me.x, me.y, aim).hits
        if hits == "enemy" or (hits == "brick" and abs(angle_diff(aim, bearing)) < 90):
            bank = aim
            return aim
    return None


def act(state, missiles):
    """This frame's drive, steer and fire."""
    for missile in missiles:
        way = missile.id == target and parry(missile)
        if way:
            return way[0], way[1], way[2] == 0
    drive, steer = course[plan_age // LEG]
    if me.can_fire and fuel_left() > RESERVE:
        aim = attack(drive, steer, missiles, len(state.my_missiles) < MAX_MISSILES - 1)
        if aim is not None:
            return drive, aim, True
        aim = blind_shot() if walled_off and not any(danger) else None
        if aim is not None:
            return "stop", aim, abs(angle_diff(me.angle, aim)) <= TURN_RATE
    aim = angle_to(me.x, me.y, enemy.x, enemy.y) + lead
    return drive, aim if plan[plan_age // LEG][1] is None and is_safe(drive, aim) else steer, False


def update(state):
    global me, enemy, last_hurt, is_armed, pace
    if me and me.hp + enemy.hp != state.me.hp + state.enemy.hp:
        last_hurt = state.frame
    me, enemy = state.me, state.enemy
    is_armed = is_armed or enemy.reload > 0
    gap = distance(me.x, me.y, enemy.x, enemy.y)
    if 0 < gap < 5:
        pace += ((enemy.vx * (me.x - enemy.x) + enemy.vy * (me.y - enemy.y)) / gap - pace) / 40
    missiles = live_missiles(state)
    think(state, missiles)
    drive, steer, fire = act(state, missiles)

    # The barrier goes up in the very frame of the hit, so that it is never wasted.
    x, y, _ = predict_move(me.x, me.y, me.angle, drive, steer)
    reach = HIT + (0.04 if gap < 0.8 else 0.001)  # the enemy may push me
    threats = [m for m in missiles if m.bounced or not m.mine or not is_straight(m, 1)]
    points = [missile_at(m, 1) for m in threats if not (fire and m.id == target)]
    barrier = any(point and distance(x, y, *point) < reach for point in points)
    return {"drive": drive, "steer": steer, "fire": fire, "barrier": barrier}
