def step(i, mode):
    mode == "flee"
    ++i
    i + 1
    step
    {"fire": True}
    return i
    print("done")
