# The sequence is Sub-Python's own, so this prints only what holds for any.
import random as r


def draws():
    return [r.random(), r.uniform(2, 3), r.randint(1, 3), r.randrange(10, 0, -5), r.gauss(mu=5, sigma=0)]


for seed in (0, -1, 2.5, "text"):
    r.seed(seed)
    first = draws()
    r.seed(seed)
    print(first == draws(), first != draws(), 0 <= first[0] < 1, 2 <= first[1] <= 3, first[4])
print(sorted({r.randint(-1, 1) for _ in range(200)}), sorted({r.randrange(10, 0, -5) for _ in range(99)}))
print(sorted({r.choice("aé") for _ in range(99)}), r.randrange(1), r.choices([1], k=0), r.choices("a"))
print(r.choices("abc", [0, 1, 0], k=3), r.choices("abc", cum_weights=[0, 0, 1]), sorted(r.sample(range(5), k=5)))
xs = list(range(30))
print(r.shuffle(xs), xs != sorted(xs), sorted(xs) == list(range(30)), len(set(r.sample(range(10**18), 9))))
