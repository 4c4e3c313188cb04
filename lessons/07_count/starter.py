# Fire exactly as many missiles as it takes. You already face the enemy.
def update(state):
    # TODO: fire only if the missiles in the air are not enough.
    fire = True

    return {"fire": fire}
