# Does nothing at all: a target to practise on.
def update(state):
    return None
