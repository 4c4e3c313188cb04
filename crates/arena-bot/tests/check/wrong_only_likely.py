DEBUG = False

def danger(thing, is_tank):
    return thing.hp if is_tank else thing.eta

def update(state):
    if DEBUG:
        print(state.me.hpp)
    drive = "undecided"
    if danger(state.me, True):
        drive = "forward"
    action = {"drive": "fowrard"}
    action["drive"] = drive
    if state.frame:
        action["shoot"] = True
    if state.frame:
        return None
    return action
