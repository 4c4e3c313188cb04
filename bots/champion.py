# The top of the ladder. A tank that sees a shot coming can nearly always dodge it, so the fight
# is about the shots that cannot be dodged: from close by, or at a tank that a wall hems in.
#
# - It keeps a plan for the next half second, and tries variations of it (`replan`).
# - A plan is good if no missile hits, the enemy gets no sure shot, and I get one (`judge`).
# - It aims by playing out the enemy's escapes, and covering as many as it can (`best_shot`).
# - What it cannot dodge it shoots down (`parry`), and the barrier comes last of all.
import math
import random

HIT = TANK_RADIUS + MISSILE_RADIUS
LEG = 4  # frames in one leg of a plan
LEGS = 9
HORIZON = LEG * LEGS
RESERVE = 35000  # fuel kept back from planning, for aiming

# Weights, found by playing matches. One hit point is worth 1.
TRIES = 4  # variations tried for each leg
PATIENCE = 0.934  # what a leg's delay leaves of a chance
FORESIGHT = 0.967  # and of a risk
CAUTION = 0.924  # the weight of risks against chances
LEAD_CAUTION = 0.007  # and its growth when I am ahead
LAST_CAUTION = 0.438  # and on my last hit point
DAMAGE = 1.67  # the weight of a missile that is sure to hit, against a risk
MARGIN = 0.305  # cells added to the enemy's sure range
BLUR = 0.296  # cells over which a risk fades
DEPTH = 0.03  # the further risk in each cell inside the enemy's sure range
STRETCH = -0.046  # cells added to my own sure range
HOPE = 0.462  # cells over which a chance fades
CHARGE = 0.007  # the speed at which I fear that any enemy will close in
WALL = 0.856  # cells added to a sure range by a wall on one side
ITS_WALL = 0.679  # the same for a wall beside the enemy
PACE = 1.5  # and how much of its late speed I expect it to keep up
TEMPO = 0.4  # what shooting first takes off the worth of the answer
MY_GUARD = 0.384  # the share of a risk that is left if my gun is ready to parry
ITS_GUARD = 0.569  # and of a chance, if the enemy's is
MY_SHIELD = 0.528  # the cost of using up my barrier
ITS_SHIELD = 0.526  # the gain in making the enemy use up its own
PARRY = 0.188  # the cost of a parry, besides the time to reload
POT_SHOT = 0.066  # the gain in a shot that can be dodged
HUNCH = 0.5  # how far I trust my luck with such shots
POT_RANGE = 4.138  # nearer than this, I keep my shot for something better
SURE = 0.746  # the share of escapes that such a better shot covers
RANGE = 3.076  # how near I go with no better reason
PULL = 0.073  # the gain in each cell toward my goal
CENTRE = 0.002  # and toward the middle of the field

me = enemy = None
plan = [("stop", None)] * LEGS  # each leg's drive and heading; no heading means "at the enemy"
plan_age = LEG
plan_is_hit = False
target = None  # the id of the missile that I am about to shoot down
known = set()  # the ids of the missiles that the plan knows of
danger = []  # for each frame ahead, the places of the missiles that I could run into
lead = 0.0  # degrees from the enemy's bearing to my last aim
pace = 0.0  # how fast the enemy has lately been coming at me
luck = 0.15  # how often the shots that could have been dodged have lately hit
gambled = False  # whether my last shot was one of those
bank = 0.0  # the last angle that was worth firing at a hidden enemy
walled_off = False  # whether no route leads to the enemy
post = None  # the best cell that I can reach, when I cannot reach my goal
quiet_since = 0  # the last frame in which a tank was hurt
total_hp = 0


# ---- Missiles


def will_cancel(a, b):
    """Whether two missiles are about to meet, before either of them bounces again."""
    dx, dy, vx, vy = b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy
    closing = -(dx * vx + dy * vy)
    if closing <= 0:
        return False
    t = closing / (vx * vx + vy * vy + 1e-9)
    if math.hypot(dx + vx * t, dy + vy * t) >= 2 * MISSILE_RADIUS or t > b.eta:
        return False
    return is_straight(a, int(t) + 1) and is_straight(b, int(t) + 1)


def is_straight(missile, t):
    """Whether a missile flies for t more frames without meeting a wall."""
    point = missile_at(missile, t)
    return point and distance(missile.x + missile.vx * t, missile.y + missile.vy * t, *point) < 0.01


def live_missiles(state):
    """The missiles worth watching: the nearest, less the pairs that will cancel."""
    mine = [m for m in state.my_missiles if not m.bounced][-MAX_MISSILES:]
    others = state.incoming_missiles
    if len(others) > 8:
        others.sort(key=lambda m: min(m.eta, 40) + distance(me.x, me.y, m.x, m.y))
        others = others[:8]
    for shot in mine:
        for other in others:
            if will_cancel(shot, other):
                return [m for m in others + mine if m.id != shot.id and m.id != other.id]
    return others + mine


def forecast(missiles, tank, is_me):
    """For each frame ahead, where those missiles will be that `tank` could be hit by."""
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


def barrier_left(tank):
    return max(0, tank.barrier_cooldown - (BARRIER_RECHARGE - BARRIER_FRAMES))


def gun_angle(x, y, target_x, target_y):
    """The angle that sends a missile through the target, from a gun right of (x, y)."""
    reach = max(distance(x, y, target_x, target_y), MUZZLE_OFFSET)
    return angle_to(x, y, target_x, target_y) - math.degrees(math.asin(MUZZLE_OFFSET / reach))


def parry(missile):
    """How to shoot a missile down: (drive, aim, frames to wait), or None if I cannot."""
    ready = max(me.reload, barrier_left(me))
    for drive in ("stop", "backward"):
        x, y, angle = me.x, me.y, me.angle
        aim = gun_angle(x, y, missile.x, missile.y)
        for wait in range(min(missile.eta, 20)):
            from_x, from_y, _ = predict_move(x, y, angle, drive, aim)
            for t in range(wait + 1, missile.eta + 1):
                mx, my = missile_at(missile, t)
                flown = (t - wait) * MISSILE_SPEED
                if distance(from_x, from_y, mx, my) <= flown + MISSILE_RADIUS:
                    break
            else:
                break
            aim = gun_angle(from_x, from_y, mx, my)
            x, y, angle = predict_move(x, y, angle, drive, aim)
            miss = math.radians(abs(angle_diff(angle, aim))) * flown
            if wait >= ready and miss < 0.12 and is_clear(x, y, angle, flown):
                return drive, aim, wait
    return None


# ---- Aiming


def hitting_angles(x, y, drive, steer, mines):
    """The shots from (x, y) that hit the enemy if it makes this move, as (lowest, highest) degrees
    from its bearing. None if it runs into one of `mines` first."""
    bearing = angle_to(x, y, enemy.x, enemy.y)
    low, high = 180, -180
    # It moves once more before it can see my shot.
    ex, ey, angle = enemy.x + enemy.vx * 0.5, enemy.y + enemy.vy * 0.5, enemy.angle
    flown = 0
    for places in mines[1:]:
        if flown:
            ex, ey, angle = predict_move(ex, ey, angle, drive, steer)
        flown += MISSILE_SPEED
        for mx, my in places:
            if distance(ex, ey, mx, my) < HIT:
                return None
        gap = distance(x, y, ex, ey)
        if gap - flown < HIT:
            out = math.hypot(flown, MUZZLE_OFFSET)
            cosine = (out * out + gap * gap - HIT * HIT) / (2 * out * gap + 1e-9)
            if -1 < cosine < 1:
                half = math.degrees(math.acos(cosine))
                middle = angle_diff(bearing, angle_to(x, y, ex, ey))
                middle -= math.degrees(math.atan2(MUZZLE_OFFSET, flown))
                low, high = min(low, middle - half), max(high, middle + half)
            elif flown > gap:
                break
    return low, high


def is_clear(x, y, aim, length):
    """Whether a shot from (x, y) flies that far straight, or hits the enemy sooner."""
    shot = trace_shot(x, y, aim)
    return distance(x, y, *shot.points[1]) > length or (shot.hits == "enemy" and not shot.bounced)


def best_shot(x, y, missiles):
    """The share of the enemy's escapes that one shot from (x, y) can cover, and the lowest and
    highest such shot in degrees from its bearing."""
    bearing = angle_to(x, y, enemy.x, enemy.y)
    mines = forecast(missiles, enemy, False)
    spans = []
    for turn in (75, -75, 110, -110):
        spans.append(hitting_angles(x, y, "forward", bearing + turn, mines))
    for turn in (85, -85):
        spans.append(hitting_angles(x, y, "backward", bearing + turn, mines))
    spans = [span for span in spans if span]
    best = (0, 0, 0)
    for edge, _ in spans:
        inside = [high for low, high in spans if low <= edge <= high]
        if inside:
            best = max(best, (len(inside) / len(spans), edge, min(inside)))
    return best


def lead_angle(x, y):
    """The angle from (x, y) that hits the enemy if it holds its course."""
    ex, ey = enemy.x, enemy.y
    for _ in range(2):
        # A little short of the full lead, which also hits if it slows down.
        t = max(distance(x, y, ex, ey) / MISSILE_SPEED - 6, 0)
        ex, ey = enemy.x + enemy.vx * t, enemy.y + enemy.vy * t
    if line_of_sight(x, y, ex, ey):
        return gun_angle(x, y, ex, ey)
    return gun_angle(x, y, enemy.x, enemy.y)


def blind_shot(digging):
    """An angle that hits the hidden enemy off a wall, or a brick between us, or else None."""
    global bank
    bearing = angle_to(me.x, me.y, enemy.x, enemy.y)
    for aim in [bank] + [random.uniform(0, 360) for _ in range(4)]:
        hits = trace_shot(me.x, me.y, aim).hits
        if hits == "enemy" or (digging and hits == "brick" and abs(angle_diff(aim, bearing)) < 90):
            bank = aim
            return aim
    return None


# ---- Planning


def sure_range(x, y, facing, dx, dy, wall):
    """The range within which a tank at (x, y) cannot dodge a shot along the unit vector (dx, dy).
    `facing` is its degrees from pointing at the gun: side on, it needs no turn to get away."""
    reach = 1.65 if facing > 70 else 1.65 + (70 - facing) * (70 - facing) * 0.00015
    left = can_drive(x, y, x + dy * 0.45, y - dx * 0.45)
    right = can_drive(x, y, x - dy * 0.45, y + dx * 0.45)
    return reach if left and right else reach + wall if left or right else reach + 3 * wall


def shows_flank(x, y, gun_x, gun_y):
    """Whether an edge of a tank at (x, y) can be seen from near a gun, past a wall."""
    scale = 0.3 / (distance(x, y, gun_x, gun_y) + 0.001)
    dx, dy = (gun_y - y) * scale, (x - gun_x) * scale
    return line_of_sight(x + dx, y + dy, gun_x + dx, gun_y + dy) or line_of_sight(
        x - dx, y - dy, gun_x - dx, gun_y - dy
    )


def survey(state, goal):
    """All that `judge` needs to know and that is the same for every plan."""
    gap = max(distance(me.x, me.y, enemy.x, enemy.y), 0.1)
    dx, dy = (enemy.x - me.x) / gap, (enemy.y - me.y) / gap
    facing = abs(angle_diff(enemy.angle, angle_to(dx, dy, 0, 0)))
    its_range = sure_range(enemy.x, enemy.y, min(facing, 35), dx, dy, ITS_WALL) + STRETCH
    its_gun = max(enemy.reload, barrier_left(enemy), (facing - 10) / TURN_RATE)
    caution = CAUTION + LEAD_CAUTION * max(-1, min(me.hp - enemy.hp, 1))
    if me.hp == 1:
        caution += LAST_CAUTION
    if me.hp <= enemy.hp:
        # A stalemate is worth breaking, unless I am ahead.
        caution /= 1 + (state.frame - quiet_since) / 1500

    legs = []
    x, y, weight = enemy.x, enemy.y, 1
    for t in range(LEG, HORIZON + 1, LEG):
        if t <= 12 and can_drive(x, y, x + enemy.vx * LEG, y + enemy.vy * LEG):
            x, y = x + enemy.vx * LEG, y + enemy.vy * LEG
        risk = FORESIGHT ** (t / LEG) * caution * min(max((t - its_gun) / LEG + 0.5, 0), 1)
        if t + 6 < barrier_left(me):
            risk = 0
        elif t + 8 > me.barrier_cooldown:
            risk *= MY_SHIELD
        chance = weight * (ITS_GUARD if t + 4 > its_gun else 1)
        if t + 6 < barrier_left(enemy):
            chance = 0
        elif t + 8 > enemy.barrier_cooldown:
            chance *= ITS_SHIELD
        closing = min(max(pace * PACE, 0), FORWARD_SPEED) * max(t - 12, 0)
        margin = MARGIN + CHARGE * t + closing
        legs.append((x, y, risk, chance, margin, its_range + closing, weight))
        weight *= PATIENCE
    return legs, goal, state.width / 2, state.height / 2, caution * DAMAGE


def judge(candidate, outlook, places, my_gun, to_beat):
    """A plan's worth, and whether a missile hits. `my_gun` is the frames until I can fire.
    The judging stops early if the plan cannot be worth `to_beat`."""
    legs, (goal_x, goal_y, pull), centre_x, centre_y, hit_cost = outlook
    x, y, angle = me.x, me.y, me.angle
    start = distance(x, y, goal_x, goal_y)
    shielded, recharged = barrier_left(me), me.barrier_cooldown
    t = damage = worst = gain = progress = ahead = 0
    jammed = math.inf  # when the barrier will stop my gun
    for (drive, heading), (ex, ey, risk, chance, margin, its_range, weight) in zip(candidate, legs):
        steer = angle_to(x, y, ex, ey) + lead if heading is None else heading
        for _ in range(LEG):
            x, y, angle = predict_move(x, y, angle, drive, steer)
            t += 1
            for mx, my in places[t]:
                if distance(x, y, mx, my) < HIT + 0.01 and t > shielded:
                    if t > recharged:
                        damage += hit_cost * MY_SHIELD
                        shielded = t + BARRIER_FRAMES - 1
                        recharged, jammed = math.inf, t
                    else:
                        damage += hit_cost * (1.1 - 0.003 * t)
                        shielded = t + 8  # so that the same missile is not counted again
        if max(gain, weight) - damage - worst < to_beat:
            return -math.inf, True
        progress += start - distance(x, y, goal_x, goal_y)

        gap = distance(x, y, ex, ey) + 0.001
        dx, dy = (ex - x) / gap, (ey - y) / gap
        facing = abs(angle_diff(angle, angle_to(x, y, ex, ey)))
        in_sight = line_of_sight(x, y, ex, ey)
        if my_gun >= jammed - 1:
            my_gun, jammed = max(my_gun, jammed + BARRIER_FRAMES), math.inf
        if t > my_gun and facing < 15 and chance and (in_sight or shows_flank(ex, ey, x, y)):
            odds = 1 / (1 + math.exp((gap - its_range) / HOPE))
            if odds > 0.4 or gap > POT_RANGE or luck > 0.3:
                odds = max(odds, luck * HUNCH)
                odds *= (1 - TEMPO * min(worst + damage, 1)) * (1 if in_sight else 0.5)
                gain = max(gain, odds * chance + POT_SHOT * weight)
                my_gun, ahead = t + RELOAD_FRAMES, odds * chance / weight
        elif t >= jammed:
            my_gun, jammed = jammed + BARRIER_FRAMES, math.inf
        if risk and gap < 5.5 and t + 6 > shielded and (in_sight or shows_flank(x, y, ex, ey)):
            inside = sure_range(x, y, facing, dx, dy, WALL) + margin - gap
            if t + 4 > my_gun and facing < 30:
                risk *= MY_GUARD
            risk *= 1 - TEMPO * ahead
            worst = max(worst, risk * (1 / (1 + math.exp(-inside / BLUR)) + DEPTH * max(inside, 0)))
    drift = distance(x, y, centre_x, centre_y) - distance(me.x, me.y, centre_x, centre_y)
    return gain - worst - damage + pull * progress / LEGS - CENTRE * drift, damage > 0


def variation(base, route_heading):
    """A plan that is worth a try: `base` with a random change, or a sidestep and then a shot."""
    drive = random.choice(("forward", "forward", "backward", "backward", "stop"))
    dice = random.random()
    start = 0 if random.random() < 0.5 else random.randrange(LEGS - 1)
    if dice < 0.2:
        heading = angle_to(me.x, me.y, enemy.x, enemy.y) + random.uniform(-80, 80)
        aiming = [(random.choice(("forward", "backward")), None)] * LEGS
        return ([(drive, heading)] * random.randint(1, 5) + aiming)[:LEGS]
    if dice < 0.3:
        return base[:start] + base[start + 1 :] + base[-1:]
    if dice < 0.4 and base[start][1] is not None:
        bent = (base[start][0], base[start][1] + random.gauss(0, 20))
        return [bent if leg == base[start] else leg for leg in base]
    heading = None if dice < 0.6 else route_heading if dice < 0.67 else random.uniform(0, 360)
    end = LEGS if random.random() < 0.35 else min(start + random.randint(1, 5), LEGS)
    return base[:start] + [(drive, heading)] * (end - start) + base[end:]


def search(outlook, places, my_gun, tries):
    """The best of the plan and its variations: (worth, plan, whether it is hit)."""
    best = plan
    worth, is_hit = judge(plan, outlook, places, my_gun, -math.inf)
    goal_x, goal_y, _ = outlook[1]
    route_heading = angle_to(me.x, me.y, goal_x, goal_y)
    escapes = []
    if is_hit:
        for turn in (0, 30, -30, 65, -65, 110, -110, 170, -170):
            escapes += [[(drive, me.angle + turn)] * LEGS for drive in ("forward", "backward")]
        escapes += [[(drive, None)] * LEGS for drive in ("forward", "backward")]
    for attempt in range(len(escapes) + tries):
        if fuel_left() < RESERVE:
            break
        candidate = escapes[attempt] if attempt < len(escapes) else variation(best, route_heading)
        its_worth, it_is_hit = judge(candidate, outlook, places, my_gun, worth)
        if its_worth > worth:
            worth, best, is_hit = its_worth, candidate, it_is_hit
    return worth, best, is_hit


def replan(state, missiles, goal, tries):
    """Improves the plan, and decides whether to parry instead."""
    global plan, plan_is_hit, target
    outlook = survey(state, goal)
    worth, plan, plan_is_hit = search(outlook, danger, max(me.reload, barrier_left(me)), tries)
    target = None
    if worth < -0.25 and missiles and missiles[0].eta < 24 and fuel_left() > RESERVE:
        way = parry(missiles[0])
        if way:
            drive, aim, wait = way
            after = [(drive, aim)] * (1 + wait // LEG) + [("backward", None)] * LEGS
            others = forecast(missiles[1:], me, True)
            if judge(after, outlook, others, wait + RELOAD_FRAMES, worth)[0] - PARRY > worth:
                target = missiles[0].id


def route_toward(state, x, y, wants_sight):
    """The route to (x, y) or, failing that, to the best cell that I have found so far; and
    whether it leads all the way."""
    global post
    route = find_path(me.x, me.y, x, y)
    if route is not None:
        return route + [(x, y)], True

    def remoteness(cell):
        return distance(x, y, *cell) + (8 if wants_sight and not line_of_sight(x, y, *cell) else 0)

    post = post or (me.x, me.y)
    spread = distance(x, y, *post) + 1
    for _ in range(3):
        cell = (int(random.gauss(x, spread)) + 0.5, int(random.gauss(y, spread)) + 0.5)
        if remoteness(cell) < remoteness(post) and find_path(me.x, me.y, *cell) is not None:
            post = cell
    return (find_path(me.x, me.y, *post) or []) + [post if wants_sight else (x, y)], False


def choose_goal(state):
    """The place to head for and how much that matters; and whether the enemy is walled off."""
    x, y, pull = enemy.x, enemy.y, PULL
    # On equal hit points, the tank nearer the centre wins when time runs out.
    closing_time = me.hp == enemy.hp and state.frames_left < 18 * (state.width + state.height)
    if closing_time:
        x, y, pull = state.width / 2, state.height / 2, PULL + 60 / (state.frames_left + 40)
    elif distance(me.x, me.y, x, y) < RANGE and line_of_sight(me.x, me.y, x, y):
        return (x, y, 0), False
    route, arrives = route_toward(state, x, y, not closing_time)
    x, y = route[0]
    for cell in route[1:5]:
        if can_drive(me.x, me.y, *cell):
            x, y = cell
    return (x, y, pull), not arrives and not closing_time


# ---- Acting


def is_safe(drive, steer):
    """Whether the plan still dodges everything if this frame's move is changed to this one."""
    x, y, angle = me.x, me.y, me.angle
    for t in range(1, 25):
        x, y, angle = predict_move(x, y, angle, drive, steer)
        if any(distance(x, y, mx, my) < HIT for mx, my in danger[t + plan_age]):
            return False
        drive, steer = plan[(t + plan_age) // LEG]
        if steer is None:
            steer = angle_to(x, y, enemy.x, enemy.y) + lead
    return True


def attack(drive, steer, missiles):
    """The angle to fire at in this frame, or None to hold fire."""
    global lead, luck, gambled
    x, y, _ = predict_move(me.x, me.y, me.angle, drive, steer)
    gap = distance(x, y, enemy.x, enemy.y) + 0.001
    bearing = angle_to(x, y, enemy.x, enemy.y)
    facing = angle_diff(bearing, me.angle)
    flight = (gap - HIT) / MISSILE_SPEED
    if abs(facing) > 14 + 25 / gap or barrier_left(enemy) > flight + 1:
        return None
    if not line_of_sight(x, y, enemy.x, enemy.y) and not shows_flank(enemy.x, enemy.y, x, y):
        return None

    cover, low, high = best_shot(x, y, missiles) if gap < 5 else (0, 0, 0)
    wanted = angle_diff(bearing, lead_angle(x, y))
    if cover >= SURE:
        # The edges are left out, as I do not know the enemy's move in this frame.
        edge = min((high - low) / 2, 3 / gap)
        low, high = low + edge, high - edge
        if enemy.reload < flight:
            # The flank away from its gun is the hardest for it to parry on.
            wanted = high if angle_diff(bearing + 180, enemy.angle) > -15 else low
        wanted = min(max(wanted, low), high)
    elif gap > POT_RANGE or luck > 0.3:
        low = high = wanted
    else:
        return None
    for option in (wanted, (low + high) / 2, low, high):
        if is_clear(x, y, bearing + option, gap - 0.2):
            lead = option
            offset = min(max(lead, facing - TURN_RATE), facing + TURN_RATE)
            aim = bearing + offset
            ready = low <= offset <= high and is_clear(x, y, aim, gap - 0.2)
            if not ready or not (plan_is_hit or is_safe(drive, aim)):
                return None
            gambled = cover < SURE
            luck *= 0.75 if gambled else 1
            return aim
    return None


def think(state, missiles):
    """Moves the plan on by a frame, and renews it after each leg and at each new missile."""
    global plan, plan_age, plan_is_hit, known, danger, lead, target, walled_off
    ids = {missile.id for missile in missiles}
    surprised = not ids <= known
    plan_age += 1
    if plan_age < LEG and not surprised:
        return
    if plan_age > LEG // 2:
        plan = plan[1:] + plan[-1:]
    plan_age, known, lead = 0, ids, lead * 0.7
    danger = forecast(missiles, me, True)
    goal, walled_off = choose_goal(state)
    gap = distance(me.x, me.y, enemy.x, enemy.y)
    if gap > 7 and not any(danger):
        # Nothing can happen for a while, so there is no need to search.
        heading = angle_to(me.x, me.y, goal[0], goal[1])
        drive = "forward" if abs(angle_diff(me.angle, heading)) < 60 else "stop"
        if distance(me.x, me.y, goal[0], goal[1]) < 0.15:
            drive = "stop"
        if me.reload < 8 and goal[2] == PULL and line_of_sight(me.x, me.y, enemy.x, enemy.y):
            heading = None
        plan, plan_is_hit, target = [(drive, heading)] * LEGS, False, None
    else:
        effort = TRIES * (3 if surprised else 1) * (2 if gap < 4 else 1)
        replan(state, missiles, goal, effort)


def act(state, missiles):
    """This frame's drive, steer and fire."""
    think(state, missiles)
    for missile in missiles:
        way = missile.id == target and missile.eta < HORIZON and parry(missile)
        if way:
            return way[0], way[1], way[2] == 0

    drive, steer = plan[0]
    if steer is None:
        steer = angle_to(me.x, me.y, enemy.x, enemy.y) + lead
    if not me.can_fire or fuel_left() < RESERVE / 2:
        return drive, steer, False
    aim = attack(drive, steer, missiles)
    if aim is not None:
        return drive, aim, True
    if walled_off and not any(danger) and not line_of_sight(me.x, me.y, enemy.x, enemy.y):
        aim = blind_shot(True)
        if aim is not None:
            return "stop", aim, abs(angle_diff(me.angle, aim)) <= TURN_RATE
    return drive, steer, False


def is_about_to_hit(missile, x, y):
    """Whether the missile hits me in this frame, if I move to (x, y)."""
    point = missile_at(missile, 1)
    # The enemy may push me.
    reach = HIT + (0.04 if distance(x, y, enemy.x, enemy.y) < 0.76 else 0.001)
    if point is None or distance(x, y, *point) >= reach:
        return False
    return missile.bounced or not missile.mine or not is_straight(missile, 1)


def update(state):
    global me, enemy, total_hp, quiet_since, pace, luck
    if gambled and (state.enemy.hp < enemy.hp or state.enemy.barrier > enemy.barrier):
        luck += 0.25
    me, enemy = state.me, state.enemy
    if me.hp + enemy.hp != total_hp:
        total_hp, quiet_since = me.hp + enemy.hp, state.frame
    gap = distance(me.x, me.y, enemy.x, enemy.y)
    if 0 < gap < 5:
        pace += ((enemy.vx * (me.x - enemy.x) + enemy.vy * (me.y - enemy.y)) / gap - pace) / 40

    missiles = live_missiles(state)
    drive, steer, fire = act(state, missiles)
    # The barrier goes up in the very frame of the hit, so that it is never wasted.
    x, y, _ = predict_move(me.x, me.y, me.angle, drive, steer)
    barrier = any(is_about_to_hit(missile, x, y) for missile in missiles)
    return {"drive": drive, "steer": steer, "fire": fire, "barrier": barrier}
