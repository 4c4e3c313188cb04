def update(state):
    if state.incoming_missiles:
        missile = state.incoming_missiles[0]
        if missile.eta <= 2:
            return {"barrier": True}

    return None
