# Dodge the missiles. Your barrier is not ready, so you have to move.
def update(state):
    if state.incoming_missiles:
        missile = state.incoming_missiles[0]
        print("eta", missile.eta)
        # TODO: if it is going to hit you, drive sideways out of its path.

    return {"drive": "stop"}
