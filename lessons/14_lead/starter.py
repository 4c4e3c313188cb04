# Hit the moving enemy with your first shot.
import math


def flight_time(dx, dy, vx, vy):
    s = MISSILE_SPEED
    # TODO: work out a, b and c, and return t. With 0, you aim where the enemy is now.
    return 0


def update(state):
    me = state.me
    enemy = state.enemy

    t = flight_time(enemy.x - me.x, enemy.y - me.y, enemy.vx, enemy.vy)
    x = enemy.x + enemy.vx * t
    y = enemy.y + enemy.vy * t
    draw_circle(x, y, 0.3)  # The viewer shows where you aim.

    aim = angle_to(me.x, me.y, x, y)
    on_target = abs(angle_diff(me.angle, aim)) < 2
    return {"steer": aim, "fire": on_target and not state.my_missiles}
