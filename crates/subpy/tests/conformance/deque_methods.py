from collections import deque

for maxlen in (None, 0, 3):
    q = deque("abc", maxlen=maxlen)
    print(q.append(1), q.appendleft(2), q.extend([3, 4]), q.extendleft(iter([5])), q, q.maxlen)
    print(q + q, q * 2, q.copy() == q, q.extend(q), q, list(reversed(q)), 3 in q, len(q))
q = deque(iterable=range(6))
for steps in (1, -2, 0, 13, True):
    print(q.rotate(steps), q)
print(q.rotate(), q.reverse(), q.insert(-2, "x"), q.insert(99, 0), q.count(0), q.index("x", 1, 9), q)
print(q.remove("x"), q.pop(), q.popleft(), q[0], q[-1], q < deque([9]), q == list(q))
for item in q:
    q[1] = item
    q *= 1
del q[2]
q += (7,)
print(q, q.clear(), q, bool(q))

last = deque([1, 2])
for item in reversed(last):
    if item == 1:
        last.append(3)
print(last)
print([(item, last.reverse()) for item in last], type(deque.append), type(last.append))
