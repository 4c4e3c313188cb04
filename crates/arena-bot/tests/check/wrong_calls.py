def aim(me, target):
    return angle_to(me, target)

def update(state):
    draw_circle(1, 2, 3, colour="red")
    return {"steer": aim(state.me), "fire": fuel_left(1) > 0}
