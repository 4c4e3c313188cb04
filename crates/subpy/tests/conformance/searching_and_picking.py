# raises: IndexError
import bisect
import heapq
from collections import deque

xs = [1, 2, 2, 2, 5]
for x in range(7):
    print(bisect.bisect_left(xs, x), bisect.bisect_right(xs, x), bisect.bisect(xs, x, 2, 3), end=" ")
    print(bisect.bisect_left(xs, x, lo=9), bisect.bisect(a=xs, x=x, hi=-1, key=lambda n: n + 1))
print(bisect.bisect("ace", "d"), bisect.bisect_left(range(10**18), 10**18, key=lambda n: n * 7))
bisect.insort(xs, 2.0)
bisect.insort_left(xs, 1.0)
bisect.insort_right(xs, 0, 99)
words, queue = ["a", "ccc"], deque([1, 3])
bisect.insort(words, "bb", key=lambda word: [len(word)])
bisect.insort(queue, 2)
print(xs, words, queue)

heap = [3, 5, 4]
print(heapq.heappushpop(heap, 3.0), heapq.heappushpop(heap, 9), heapq.heappushpop([], 1), heap)
print(heapq.heapreplace(heap, 0), heap)
pairs = [(n * n % 7, n) for n in range(12)]
for n in (-1, 0, 1, 2, 5, 12, 20):
    print(heapq.nsmallest(n, pairs, key=lambda pair: [pair[0]]), heapq.nlargest(n, iter(pairs), lambda pair: pair[0]))
    print(heapq.nsmallest(n, (a for a, _ in pairs)), heapq.nlargest(n, [1, 1.0, True, 2, 0]))
heapq.heapreplace([], 1)
