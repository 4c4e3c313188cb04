def flee():
    return dict(drive="reverse", shield=True)

def update(state):
    drive = "stop"
    if state.frame > 1:
        drive = "backwards"
    action = {"drive": drive, "stear": 0}
    action["shoot"] = True
    action.update({"drive": "left"}, jump=True)
    if state.frame == 2:
        return {"drive": "fowrard" if drive else True, "steer": "left"}
    if state.frame == 3:
        return "forward"
    if state.frame == 4:
        return flee()
    return action | {"Fire": True}
