# Noughts and crosses, searched to the end.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(b):
    for i, j, k in LINES:
        if b[i] is not None and b[i] == b[j] == b[k]:
            return b[i]
    return None


def search(b, me):
    w = winner(b)
    if w is not None:
        return 1 if w == me else -1
    moves = [i for i, c in enumerate(b) if c is None]
    if not moves:
        return 0
    best = -2
    for m in moves:
        n = b[:]
        n[m] = me
        best = max(best, -search(n, "O" if me == "X" else "X"))
    return best


print([search([None] * i + ["X"] + [None] * (8 - i), "O") for i in (0, 1, 4)])
