# Breadth-first search with a deque of named tuples, and triples as keys.
from collections import deque, namedtuple

Node = namedtuple("Node", "x y facing distance")


def bfs(n):
    q = deque([Node(0, 0, 0, 0)])
    seen = {(0, 0, 0)}
    far = 0
    while q:
        c = q.popleft()
        far = max(far, c.distance)
        dx, dy = ((1, 0), (0, 1), (-1, 0), (0, -1))[c.facing]
        for s in ((c.x + dx, c.y + dy, c.facing), (c.x, c.y, (c.facing + 1) % 4)):
            if 0 <= s[0] < n and 0 <= s[1] < n and s not in seen:
                seen.add(s)
                q.append(Node(*s, c.distance + 1))
    return far


print(sum(bfs(20 + i % 5) for i in range(120)))
