# A particle filter that tracks an unseen enemy from noisy ranges.
import math
from bisect import bisect_left
from itertools import accumulate

COUNT = 300
BEACONS = [(0.0, 0.0), (30.0, 0.0), (15.0, 20.0)]
seed = 2024


def rand():
    global seed
    seed = (seed * 1103515245 + 12345) % 2147483648
    return seed / 2147483648


def noise(sigma):
    return (rand() + rand() + rand() - 1.5) * 2 * sigma


def dist(a, b):
    return math.hypot(a[0] - b[0], a[1] - b[1])


def move(particle):
    x, y, heading, speed = particle
    heading = (heading + noise(0.2)) % (2 * math.pi)
    speed = min(0.5, max(0.0, speed + noise(0.03)))
    return (x + speed * math.cos(heading), y + speed * math.sin(heading), heading, speed)


def likelihood(particle, ranges):
    weight = 1.0
    for beacon, measured in zip(BEACONS, ranges):
        error = dist(particle, beacon) - measured
        weight *= math.exp(-(error**2) / (2 * 0.8**2))
    return weight + 1e-12


def resample(particles, weights):
    ladder = list(accumulate(weights))
    start = rand()
    picks = [bisect_left(ladder, (start + i) / COUNT) for i in range(COUNT)]
    return [particles[min(i, COUNT - 1)] for i in picks]


def estimate(particles, weights):
    x = sum(p[0] * w for p, w in zip(particles, weights))
    y = sum(p[1] * w for p, w in zip(particles, weights))
    return x, y


def main():
    particles = [(rand() * 30, rand() * 20, rand() * 6.28, 0.2) for _ in range(COUNT)]
    errors = []
    for t in range(1200):
        truth = (15 + 10 * math.cos(t / 40), 10 + 6 * math.sin(t / 25))
        ranges = [dist(truth, beacon) + noise(0.4) for beacon in BEACONS]
        particles = [move(p) for p in particles]
        weights = [likelihood(p, ranges) for p in particles]
        total = sum(weights)
        weights = [w / total for w in weights]
        errors.append(dist(estimate(particles, weights), truth))
        particles = resample(particles, weights)
    print(round(sum(errors) / len(errors), 4), round(max(errors[50:]), 4))


main()
