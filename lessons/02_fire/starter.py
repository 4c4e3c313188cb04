# Charge: drive at the other tank and fire as you go.
def update(state):
    # TODO: add a second order, to fire.
    return {"drive": "forward"}
