def update(state):
    return None


update = [update]
