def place(o):
    if isinstance(o, tuple):
        return o[0], o[1]
    return o.x, o.why

def aim(me, seen):
    seen.append(me.eta)
    if me.can_fire:
        return me.angel

def update(state):
    if state.me.can_fire and state.me.hpp > 1:
        print(place(state.me), aim(state.enemy, []), state.enemy.eta)
    for missile in state.incoming_missiles:
        print(missile.angle)
    action = {"stear": 0}
    if state.frame:
        action["drive"] = "left"
    elif state.me.hp:
        action["drive"] = "stop"
    print(action)
    return action
