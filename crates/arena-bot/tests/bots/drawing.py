def update(state):
    if state.frame == 1:
        draw_line(1, 2, 3.5, 4)
        draw_circle(1, 2, -3, color="#f80")
        draw_circle(1, 2, float("inf"))
        draw_text(1, 2, [state.frame], "red")
        draw_text(1, 2, "戦車" * 500)
