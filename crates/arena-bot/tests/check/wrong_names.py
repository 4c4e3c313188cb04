def update(state):
    print(enemy.x, MISILE_SPEED, line_of_site(1, 1, 2, 2))
