last = None

def nearest(missiles, tank):
    return min(missiles, key=lambda m: distance(m.x, m.why, tank.x, tank.yy))

def update(state):
    global last
    me, foe = state.me, state.enemy
    print(state.enemy.helth, foe.angel, state.x, state.missiles, me.colour)
    for i, missile in enumerate(state.incoming_missiles):
        print(missile.bouncd, state.my_missiles.eta)
    print(nearest(state.my_missiles, me).hp, trace_shot(me.x, me.y, 0).hit)
    print([m.ETA for m in sorted(state.my_missiles, key=id_of)[:2]], last.frames)
    print(state["me"], me[0], me.can_fire(), state.grid(1, 2))
    last = state

def id_of(missile):
    return missile.id
