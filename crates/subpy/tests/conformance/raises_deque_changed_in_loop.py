# raises: RuntimeError
from collections import deque

queue = deque([1, 2])
for item in queue:
    print(item)
    queue.rotate()
