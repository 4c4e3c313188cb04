# Waits in hiding for a while, then drives until it can be seen.
def update(state):
    me = state.me
    enemy = state.enemy
    if state.frame > 45 and not line_of_sight(me.x, me.y, enemy.x, enemy.y):
        return {"drive": "forward"}
    return None
