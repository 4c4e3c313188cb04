def update(state):
    if state.enemy.helth < 2:
        fire = True
    if fire
        return {"drive": "fowrard", "steer": angle_to(1, 2)}
