a := 1
b = c := 2
(a.b := 1)
[i := 0 for i in xs]
[i for i in (ys := xs)]
class A:
    [y := 0 for i in xs]
    yield 1
def f():
    print(yield)
    [(yield) for i in xs]
    x: (yield) = 1
