def update(state):
    return {"drive": "forward", "fire": True}
