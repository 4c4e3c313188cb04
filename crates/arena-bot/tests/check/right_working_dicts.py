MOVES = {"ahead": {"drive": "forward"}}

def plan():
    return {"drive": "forward", "score": 3}

def update(state):
    best = plan()
    if best.pop("score") > 2:
        return best
    drive = "undecided"
    if drive == "undecided":
        drive = "stop"
    action = {"drive": None, "steer": None}
    action["drive"], action["steer"] = drive, 0
    return action or MOVES["ahead"]
