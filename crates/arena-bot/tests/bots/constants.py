from arena import MAX_HP as HP

print(EMPTY, BRICK, STEEL, WATER, HP, MAX_MISSILES, MISSILE_MAX_BOUNCE, __name__)
print(TANK_RADIUS, FORWARD_SPEED, BACKWARD_SPEED, TURN_RATE, MUZZLE_OFFSET, MISSILE_RADIUS)
print(MISSILE_SPEED == 8.75 / 60, RELOAD_FRAMES, BARRIER_FRAMES, BARRIER_RECHARGE)
print(line_of_sight(1.5, 5.5, 9.5, 5.5), fuel_left() > 9_000_000, end="")


def update(state):
    if state.frame == 0:
        print("one", end=" ")
        print("line\nand another", fuel_left() > 99_900)
