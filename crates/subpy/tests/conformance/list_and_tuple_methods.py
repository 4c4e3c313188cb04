xs = [3, 1, 2]
for index in (-9, -1, 0, 2, 9, True):
    ys = xs.copy()
    ys.insert(index, "new")
    print(index, ys, ys.index("new"), ys.pop(ys.index("new")), ys == xs, ys is xs)
print(xs.append(1), xs.extend("a"), xs.extend(xs), xs, xs.count(1.0), xs.index(1, 2), xs.index(3, -5, 9))
print(xs.remove("a"), xs.remove("a"), xs.pop(), xs.pop(0), xs.pop(-2), xs.reverse(), xs)
print(xs.sort(), xs, xs.sort(key=lambda n: n % 2, reverse=True), xs, xs.clear(), xs)
t = (1, True, 1.0, "1", (1,))
print(t.count(1), t.index("1"), t.index(1, 1), t.index(1.0, -3, -2), (1, 2).count(2), (1, 2).index(2))
add = xs.append
add(5)
list.append(xs, 6)
print(xs, list(map(list.pop, [xs, xs])), add == xs.append, add == [].append, tuple.count(t, (1,)))
print([1] * -1, 2 * (1,), (1,) + (2,), [1] < [1, 0], (1, 2) >= (1, 2.0), [1] == (1,), [[]] * 2)
