# It allocates a little each frame, keeps none of it, and plays to the timeout.
def update(state):
    near = [(state.me.x + dx, state.me.y) for dx in (-1, 0, 1)]
    return {"drive": "forward", "steer": near[0][0] * 40 + state.frame}
