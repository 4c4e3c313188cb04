# Hits an enemy behind cover by bouncing shots off steel. docs/aiming.md explains the method.
import math

# The x of each upright steel face and the y of each level one. Steel never falls.
upright = set()
level = set()


def find_mirrors(state):
    grid = state.grid
    for y in range(1, state.height):
        for x in range(1, state.width):
            if (grid[y][x] == STEEL) != (grid[y][x - 1] == STEEL):
                upright.add(x)
            if (grid[y][x] == STEEL) != (grid[y - 1][x] == STEEL):
                level.add(y)


def aim_at(me, x, y):
    """The angle that sends a missile through (x, y) from my gun, which is right of my centre."""
    reach = max(distance(me.x, me.y, x, y), MUZZLE_OFFSET)
    return angle_to(me.x, me.y, x, y) - math.degrees(math.asin(MUZZLE_OFFSET / reach))


def direct_shot(me, enemy):
    """The angle of a straight shot that leads the enemy, or None if a wall is in the way."""
    # Each guess at the meeting point gives a better time of flight, and so a better guess.
    x, y = enemy.x, enemy.y
    for _ in range(4):
        frames = distance(me.x, me.y, x, y) / MISSILE_SPEED
        x, y = enemy.x + enemy.vx * frames, enemy.y + enemy.vy * frames
    if not can_drive(enemy.x, enemy.y, x, y):
        x, y = enemy.x, enemy.y
    aim = angle_to(me.x, me.y, x, y)
    shot = trace_shot(me.x, me.y, aim)
    return aim if line_of_sight(*shot.points[0], x, y) and shot.hits != "me" else None


def reflections(me, enemy):
    """For each mirror that we are both in front of: the enemy's image, and the bounce point."""
    found = []
    for wall in upright:
        if (wall - me.x) * (wall - enemy.x) > 0:
            image_x = 2 * wall - enemy.x
            share = (wall - me.x) / (image_x - me.x)
            found.append((image_x, enemy.y, wall, me.y + share * (enemy.y - me.y)))
    for wall in level:
        if (wall - me.y) * (wall - enemy.y) > 0:
            image_y = 2 * wall - enemy.y
            share = (wall - me.y) / (image_y - me.y)
            found.append((enemy.x, image_y, me.x + share * (enemy.x - me.x), wall))
    return found


def bank_shot(me, enemy):
    """The angle of the quickest shot that hits after a bounce, or None if there is none."""
    shots = []
    for image_x, image_y, x, y in reflections(me, enemy):
        if line_of_sight(me.x, me.y, x, y) and line_of_sight(x, y, enemy.x, enemy.y):
            # The mirror is only nearly right: it may have a gap here, or the corner rule may
            # spoil the bounce. The trace is exact, and also tells if the shot would hit me.
            for nudge in (0, 0.5, -0.5, 1, -1, 2, -2):
                aim = aim_at(me, image_x, image_y) + nudge
                shot = trace_shot(me.x, me.y, aim)
                if shot.hits == "enemy":
                    shots.append((shot.frames, aim))
                    break
    return min(shots)[1] if shots else None


def update(state):
    me, enemy = state.me, state.enemy
    if not upright:
        find_mirrors(state)

    aim = direct_shot(me, enemy)
    if aim is None:
        aim = bank_shot(me, enemy)
    if aim is None:
        way = find_path(me.x, me.y, enemy.x, enemy.y) or [(enemy.x, enemy.y)]
        action = {"drive": "forward", "steer": angle_to(me.x, me.y, *way[0])}
    elif me.can_fire and abs(angle_diff(me.angle, aim)) <= TURN_RATE:
        return {"steer": aim, "fire": True}
    else:
        action = {"steer": aim}

    if state.incoming_missiles and state.incoming_missiles[0].eta <= 20:
        missile = state.incoming_missiles[0]
        side = 90 if missile.vx * (me.y - missile.y) > missile.vy * (me.x - missile.x) else -90
        across = angle_to(0, 0, missile.vx, missile.vy) + side
        return {"drive": "forward", "steer": across, "barrier": missile.eta <= 2}
    return action
