# raises: ValueError
import itertools
from itertools import *


def loud(items):
    """Shows when each item is taken."""
    return (print("took", item, end=" ") or item for item in items)


print(list(accumulate([[1], [2]])), list(accumulate("abc", lambda a, b: b + a, initial="long text")))
print(list(accumulate([None, 1], func=lambda a, b: b)), list(accumulate([], initial=0)))
print(list(batched(range(5), 2)), list(batched("", 1)), list(batched("ab", 9)))
print(list(chain()), list(chain("ab", {1: 2}, loud([3]), range(2))), list(chain.from_iterable(loud(["a", "", "bc"]))))
print(count(), count(True), count(1.5, 2), count(1, 1.0), repeat([1]), repeat("a", -1), repeat(0, 1), type(cycle("")))
print(list(islice(count(10, -3), 4)), list(islice(cycle(loud("ab")), 5)), list(cycle([])), list(repeat(1, times=2)))
print(list(dropwhile(lambda n: n < 2, [1, 2, 1])), list(takewhile(lambda n: n < 2, loud([1, 2, 1]))))
for bounds in [(0,), (None,), (2, 5), (1, 6, 4), (3, 1), (None, None, 3), (9, None), (0, 2, 9)]:
    source = iter(range(8))
    part = islice(source, *bounds)
    print(list(part), list(part), list(source))
print(list(pairwise("")), list(pairwise("a")), list(pairwise(loud("abc"))), list(starmap(max, ["ab", (1, 3, 2)])))
print(list(zip_longest()), list(zip_longest("abc", loud([1]), [], fillvalue=[])), list(zip_longest(*[iter("abc")] * 2)))
print([(key, list(run)) for key, run in groupby([1, 1.0, 2, [3], [3], 1])], list(groupby("")))
print([key for key, _ in groupby(loud("aab"), key=lambda c: [c.upper()])])
runs = groupby("aaabbc")
_, first = next(runs)
print(next(first), next(runs)[0], list(first), [list(run) for _, run in list(runs)], type(first))

for size in range(5):
    for r in range(5):
        for choose in (combinations, combinations_with_replacement, permutations):
            print(" ".join(map("".join, choose("abcd"[:size], r))), len(list(choose(range(size), r=r))))
print(list(permutations([1, 2, 3])), list(permutations([])), list(combinations("a", 10**3)))
print(list(product()), list(product("ab", repeat=0)), list(product([], repeat=2)), list(product(repeat=5)))
print(list(product(loud("ab"), [[0], 1], repeat=2))[::3], (1, 2) in set(product(range(3), repeat=2)))
spent = permutations("ab")
print(list(spent), list(spent), iter(spent) is spent, isinstance(spent, itertools.permutations), chain)
list(batched("abc", 2, strict=True))
