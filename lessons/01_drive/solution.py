def update(state):
    return {"drive": "forward"}
