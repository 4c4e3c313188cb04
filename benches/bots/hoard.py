# As nothing.py, but it holds 10 MiB in many small objects.
kept = [(i, i + 0.5, None) for i in range(93_000)]


def update(state):
    near = [(state.me.x + dx, state.me.y) for dx in (-1, 0, 1)]
    return {"drive": "forward", "steer": near[0][0] * 40 + state.frame}
