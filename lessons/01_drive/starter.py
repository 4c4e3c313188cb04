# Drive up to the other tank.
def update(state):
    # TODO: this tank never moves. Make it drive forward.
    return {"drive": "stop"}
