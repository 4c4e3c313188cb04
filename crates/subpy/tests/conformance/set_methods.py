a, b = {1, 2, 3}, {3, 4}
for other in (b, [3, 4, 4], range(0), a, {1: 0}.keys()):
    print(sorted(a.union(other)), sorted(a.intersection(other)), sorted(a.difference(other)))
    print(sorted(a.symmetric_difference(other)), a.issubset(other), a.issuperset(other), a.isdisjoint(other))
    for change in (set.update, set.difference_update, set.intersection_update, set.symmetric_difference_update):
        c = a.copy()
        print(change(c, other), sorted(c), end=" ")
    print()
c = {1}
print(c.add(1.0), c.discard(2), c.discard({1}), c.pop(), c.add(5), c.remove(5.0), c.add(6), c.clear(), c)
print(a < a, a <= a, a > {1}, a < b, a > b, set() in a, sorted(a.union()), a.intersection([1, 2], [2]))
# Which of two equal members an intersection keeps.
print({1} & {1.0}, {1} & {1.0, 2}, {1, 2} & {1.0}, {1}.intersection([1.0, 2]), {1} | {1.0})
c = {1}
for item in c:
    c &= {True}
print(c)
