print("starting")
speeds = {}
fastest = speeds["forward"]


def update(state):
    return None
