# Sets: the game of life, and set algebra.
def step(alive):
    counts = {}
    for x, y in alive:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                if dx or dy:
                    cell = ((x + dx) % 40, (y + dy) % 40)
                    counts[cell] = counts.get(cell, 0) + 1
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in alive)}


def main():
    alive = {(i * 7 % 40, i * i % 37) for i in range(700)}
    seen = set()
    changes = 0
    for turn in range(900):
        after = step(alive) | {(turn % 40, k) for k in range(3)}
        changes += len(after - alive) + len(after & alive) + len(after ^ alive)
        for cell in after:
            seen.add(cell)
        alive = after
    print(len(alive), len(seen), changes)


main()
