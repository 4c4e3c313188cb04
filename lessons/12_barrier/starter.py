# Stop every missile with your barrier. Your gun is jammed.
def update(state):
    if state.incoming_missiles:
        # TODO: this is too early. Wait until the missile is about to hit.
        return {"barrier": True}

    return None
