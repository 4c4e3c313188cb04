# Large live heaps: a search tree of dicts, trees of tuples and merge sort.
def insert(t, k):
    if t is None:
        return {"key": k, "left": None, "right": None}
    if k < t["key"]:
        t["left"] = insert(t["left"], k)
    else:
        t["right"] = insert(t["right"], k)
    return t


def depth(t):
    return 0 if t is None else 1 + max(depth(t["left"]), depth(t["right"]))


def build(d):
    return (None, None) if d == 0 else (build(d - 1), build(d - 1))


def count(t):
    return 1 if t[0] is None else 1 + count(t[0]) + count(t[1])


def msort(a):
    if len(a) < 2:
        return a
    l, r = msort(a[: len(a) // 2]), msort(a[len(a) // 2 :])
    out, i, j = [], 0, 0
    while i < len(l) and j < len(r):
        if l[i] <= r[j]:
            out.append(l[i])
            i += 1
        else:
            out.append(r[j])
            j += 1
    return out + l[i:] + r[j:]


t, x = None, 1
xs = []
for i in range(40000):
    x = (x * 1103515245 + 12345) % 2147483648
    t = insert(t, x)
    xs.append(x)
print(depth(t), sum(count(build(13)) for _ in range(20)), msort(xs)[5])
