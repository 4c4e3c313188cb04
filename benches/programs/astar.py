# A* over a grid of strings, with a heap of tuples.
import heapq


def astar(grid, start, goal):
    h, w = len(grid), len(grid[0])
    best = {start: 0}
    came = {}
    todo = [(0, 0, start)]
    while todo:
        _, g, cur = heapq.heappop(todo)
        if cur == goal:
            path = []
            while cur in came:
                path.append(cur)
                cur = came[cur]
            return path[::-1]
        if g > best[cur]:
            continue
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            n = (cur[0] + dx, cur[1] + dy)
            if 0 <= n[0] < w and 0 <= n[1] < h and grid[n[1]][n[0]] != "#":
                c = g + 1
                if c < best.get(n, 1e9):
                    best[n] = c
                    came[n] = cur
                    heapq.heappush(todo, (c + abs(goal[0] - n[0]) + abs(goal[1] - n[1]), c, n))
    return None


def main():
    grid = [
        "".join("#" if (x * 5 + y * 11) % 13 == 0 and x and y else "." for x in range(30))
        for y in range(20)
    ]
    t = 0
    for i in range(600):
        p = astar(grid, (0, i % 20), (29 - i % 3, 0 if i % 2 else 19))
        t += len(p) if p else 0
    print(t)


main()
