kept = []


def update(state):
    kept.append(state)
    if state.frame == 1:
        print(state.frames_left, state.width, state.height, state.enemy)
        print(state.me.barrier, state.me.barrier_cooldown, state.me.can_fire, state.me.angle)
    if state.frame == 6:
        state.my_missiles.clear()
        for old in kept[0], kept[1], state:
            print(old.frame, old.grid[7][5], old.durability[7][5], [m.id for m in old.my_missiles])
            print([(m.id, m.mine, m.bounced, m.eta) for m in old.incoming_missiles])
        # The brick that stood before this missile has fallen since.
        print(round(missile_at(kept[0].my_missiles[2], 20)[0], 3))
    return {"barrier": [0], "steer": 360 * 10**16 - 2} if state.frame == 0 else {}
