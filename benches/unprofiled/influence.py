# Choosing where to stand, by flood fill and an influence map.
from collections import deque

LEVEL = """
########################
#......#........#......#
#..##..#..####..#..##..#
#..#......#..........#.#
#..#..##..#..##..##..#.#
#.....##.....##........#
###.......~~.......##..#
#....###..~~..###......#
#....#..........#...####
#.##.#..##..##..#......#
#.......#....#.....##..#
#..###..#....#..#..##..#
#...............#......#
########################
"""
grid = [list(row) for row in LEVEL.strip().splitlines()]
H, W = len(grid), len(grid[0])


def neighbours(x, y):
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < W and 0 <= ny < H and grid[ny][nx] not in "#~":
            yield nx, ny


def flood(start):
    steps = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for near in neighbours(*cell):
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def blur(field, keep=0.6):
    out = [[0.0] * W for _ in range(H)]
    for y in range(H):
        for x in range(W):
            if grid[y][x] == "#":
                continue
            around = [field[ny][nx] for nx, ny in neighbours(x, y)]
            spread = max(around) * 0.85 if around else 0.0
            out[y][x] = field[y][x] * keep + spread * (1 - keep)
    return out


def mark_lines_of_fire(field, x, y):
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        cx, cy, power = x, y, 1.0
        while grid[cy][cx] != "#":
            field[cy][cx] = max(field[cy][cx], power)
            cx += dx
            cy += dy
            power *= 0.9


def best_step(me, danger, mine, theirs):
    territory = [cell for cell, steps in mine.items() if steps < theirs.get(cell, 999)]
    best, best_score = me, float("-inf")
    for x, y in territory:
        score = -danger[y][x] * 10 - abs(theirs[x, y] - 6) - mine[x, y] * 0.2
        if score > best_score:
            best, best_score = (x, y), score
    while mine[best] > 1:
        best = min(neighbours(*best), key=mine.get)
    return best, len(territory)


def main():
    me, enemy = (1, 1), (22, 12)
    danger = [[0.0 for _ in range(W)] for _ in range(H)]
    held = 0
    for turn in range(2000):
        mark_lines_of_fire(danger, *enemy)
        danger = blur(danger)
        mine, theirs = flood(me), flood(enemy)
        me, size = best_step(me, danger, mine, theirs)
        held += size
        ways = sorted(neighbours(*enemy), key=lambda cell: mine[cell])
        enemy = ways[0] if turn % 3 else ways[turn % len(ways)]
    print(me, enemy, held, round(sum(map(sum, danger)), 3))


main()
