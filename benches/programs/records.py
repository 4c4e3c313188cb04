# Named tuples, a deque and a defaultdict: a short history of sightings.
import math
from collections import defaultdict, deque, namedtuple

Sighting = namedtuple("Sighting", "frame x y heading")


def main():
    history = deque(maxlen=16)
    by_cell = defaultdict(list)
    visits = defaultdict(int)
    drift = 0.0
    for frame in range(160000):
        angle = math.radians(frame % 360)
        seen = Sighting(frame, 10 + 6 * math.cos(angle), 7 + 5 * math.sin(angle), frame % 360)
        history.append(seen)
        oldest = history[0]
        drift += math.sqrt((seen.x - oldest.x) ** 2 + (seen.y - oldest.y) ** 2)
        cell = (int(seen.x), int(seen.y))
        visits[cell] += 1
        bucket = by_cell[seen.heading // 30]
        bucket.append(seen._replace(frame=0) if frame % 8 == 0 else seen)
        if len(bucket) > 20:
            bucket.pop(0)
    print(round(drift), len(visits), max(visits.values()), len(by_cell))


main()
