from functools import cache, lru_cache


@cache
def loud(*args, **named):
    print("call", args, named)
    return [args]


for args in [(1,), (1,), (1.0,), (True,), ((1,),), (1, 2), (1.0, 2), ("a long string",), (), ()]:
    loud(*args)
print(loud(a=1, b=2) is loud(a=1, b=2), loud(b=2, a=1), loud("a", 1), loud(a=1), loud.__name__)
print(loud.cache_info(), loud.cache_info().currsize, loud.cache_clear(), tuple(loud.cache_info()))
try:
    loud([])
except TypeError:
    print("unhashable", loud.cache_info())

for decorator in [lru_cache, lru_cache(), lru_cache(3), lru_cache(-1), lru_cache(None, typed=True)]:
    @decorator
    def square(n, power=2):
        if n == 4:
            raise ValueError(n)
        return n**power

    for n in [1, 2, 3, 1, 5, 2, 1, 4, 4, 5.0, 5, 6, 3]:
        try:
            print(square(n, 2) + square(n), end=" ")
        except ValueError as error:
            print(repr(error), end=" ")
    print(square(2, power=3), square(2, power=3.0), square.cache_info())


@lru_cache(maxsize=4)
def paths(x, y):
    return 1 if x == 0 or y == 0 else paths(x - 1, y) + paths(x, y - 1)


@cache
def depth(n):
    return n and depth(n - 1) + 1


print(paths(5, 5), paths.cache_info(), depth(600), callable(depth), list(map(depth, [3, 700])))


class Maze:
    def __init__(self, size):
        self.size = size

    @cache
    def ways(self, n):
        return 1 if n < 2 else self.ways(n - 1) + self.ways(n - 2) + self.size

    @staticmethod
    @lru_cache(1)
    def double(n):
        return 2 * n

    @property
    @cache
    def area(self):
        print("area")
        return self.size**2


a, b = Maze(0), Maze(1)
print(a.ways(30), b.ways(30), Maze.ways(a, 30), a.ways.cache_info(), a.ways.__name__, a.double(2), b.area, b.area)
a.ways.cache_clear()
print(Maze.ways.cache_info(), a.double.cache_info())


@lru_cache(2)
def forgetful(n):
    forgetful.cache_clear()
    return n and forgetful(n - 1) + 1


print(forgetful(5), forgetful.cache_info())
