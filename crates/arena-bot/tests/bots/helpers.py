def rounded(point):
    return point and tuple(round(n, 3) for n in point)


def update(state):
    if state.frame > 0:
        return None
    print(distance(1, 1, 4, 5), distance(0, 0, 3e200, 4e200) > 4e200, distance(2, 2, 2, 2))
    print([angle_to(0, 0, x, y) for x, y in [(1, 0), (0, 1), (-1, -0.0), (0, -1), (1, -1e-300), (0, 0)]])
    print([angle_diff(a, b) for a, b in [(350, 10), (10, 350), (0, 180), (180, 0), (-720, 900), (0, 1e22)]])
    print(line_of_sight(1.5, 3.5, 9.5, 3.5), line_of_sight(1.5, 5.5, 9.5, 5.5), line_of_sight(2, 2, 1e300, 2))
    print(can_drive(1.5, 4.5, 9.5, 4.5), can_drive(1.5, 3.5, 9.5, 3.5), can_drive(2, 2, float("nan"), 2))
    print(find_path(4.5, 5.5, 6.5, 5.5), find_path(1.5, 1.5, 5.5, 3.5), find_path(1.5, 1.5, 1.9, 1.1))
    print(rounded(predict_move(4.64, 5.5, 0, "forward", 90)), rounded(predict_move(2, 2, -90, "backward", None)))
    for x, y, angle in [(2.5, 1.5, 0), (2.5, 5.5, 0), (2.5, 7.5, 0), (2.5, 4.5, 110)]:
        shot = trace_shot(x, y, angle)
        print([rounded(point) for point in shot.points], shot.bounced, shot.frames, shot.hits)
    print([rounded(missile_at(state.my_missiles[0], n)) for n in [0, 1, 2, 49, 50, 10**18, float("inf")]])
