def update(state):
    flying = len(state.my_missiles)
    fire = flying < state.enemy.hp

    return {"fire": fire}
