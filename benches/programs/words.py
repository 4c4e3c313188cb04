# Counting and grouping words.
from collections import defaultdict

T = "It was the best of times, it was the worst of times, it was the age of wisdom, it was the age of foolishness; everything considered."


def main():
    n = 0
    for r in range(9000):
        counts = defaultdict(int)
        groups = {}
        for w in T.split():
            w = w.strip(",.;").lower()
            counts[w] += 1
            groups.setdefault(w[0], []).append(w)
        top = sorted(counts.items(), key=lambda kv: (-kv[1], kv[0]))[:3]
        n += len(", ".join(f"{w}:{c}" for w, c in top)) + len(groups)
    print(n)


main()
