# Turn toward the enemy, wherever it is, and destroy it.
def update(state):
    me = state.me
    # TODO: make a variable for the enemy, and use angle_to in place of this 0.
    aim = 0
    return {"steer": aim, "fire": True}
