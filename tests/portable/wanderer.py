# A chaotic bot: one different bit in a float soon changes the whole match.
import math
import random

chaos = 0.3


def update(state):
    global chaos
    me, enemy = state.me, state.enemy
    chaos = 3.99 * chaos * (1 - chaos)
    chaos = abs(math.sin(chaos * 997 + math.log(1 + distance(me.x, me.y, enemy.x, enemy.y))))
    aim = angle_to(me.x, me.y, enemy.x, enemy.y) + 90 * math.tan(chaos - 0.5) + random.gauss(0, 9)
    if state.frame % 100 == 0:
        print(chaos, aim, state.incoming_missiles, trace_shot(me.x, me.y, aim), fuel_left())
    return {"drive": "forward", "steer": aim, "fire": chaos > 0.9, "barrier": chaos < 0.01}
