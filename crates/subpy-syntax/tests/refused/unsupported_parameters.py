def a(x, *, lead=True): pass
def b(x, /): pass
def c(*xs, key): pass
def d(**options): pass
f(**options)
