def update(state):
    n = state.frame
    if n < 2:
        return {"drive": "Forward"}
    if n == 2:
        return {"drive": 1}
    if n == 3:
        return {"stear": 90}
    if n == 4:
        return {"shoot": True}
    if n == 5:
        return {"steer": "left"}
    if n == 6:
        return {"drive": "forward", "steer": float("nan")}
    if n == 7:
        return {"steer": None}
    if n == 8:
        return "forward"
    if n == 9:
        return {"drive", "forward"}
    if n == 10:
        print(state.me.x, state.me.angle)
