# Heaps: A* over a grid of costs.
import heapq


def route(costs, start, goal):
    size = len(costs)
    best = {start: 0}
    frontier = [(0, 0, start)]
    while frontier:
        _, spent, here = heapq.heappop(frontier)
        if here == goal:
            return spent
        x, y = here
        for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= nx < size and 0 <= ny < size:
                total = spent + costs[ny][nx]
                if total < best.get((nx, ny), 10**9):
                    best[(nx, ny)] = total
                    guess = total + abs(goal[0] - nx) + abs(goal[1] - ny)
                    heapq.heappush(frontier, (guess, total, (nx, ny)))
    return None


costs = [[1 + (x * x + 3 * y) % 7 for x in range(30)] for y in range(30)]
print(sum(route(costs, (i % 30, 0), (29 - i % 7, 29)) for i in range(220)))
