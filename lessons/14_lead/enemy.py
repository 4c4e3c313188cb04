# Drives straight on.
def update(state):
    return {"drive": "forward"}
