def update(state):
    action = {"fire": True}
    print(action)
