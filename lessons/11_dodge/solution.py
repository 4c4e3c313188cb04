def update(state):
    if state.incoming_missiles:
        missile = state.incoming_missiles[0]
        if missile.eta < 60:
            sideways = angle_to(0, 0, missile.vx, missile.vy) + 90
            return {"drive": "forward", "steer": sideways}

    return {"drive": "stop"}
