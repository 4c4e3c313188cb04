def update(state):
    n, me = state.frame, state.me
    if n == 0:
        trace_shot(5.5, 5.5, 0)
    if n == 1:
        trace_shot(-1, 2, 0)
    if n == 2:
        trace_shot(2, 2, float("inf"))
    if n == 3:
        missile_at(me, 1)
    if n == 4:
        missile_at(state.my_missiles[0], -1)
    if n == 5:
        predict_move(2, 2, 0, "bakward", 0)
    if n == 6:
        distance(me, 1, 2, 3)
    if n == 7:
        draw_line(1, 1, 2, 2, color="url(x)")
    while n in (8, 9):
        find_path(1.5, 1.5, 9.5, 7.5)
