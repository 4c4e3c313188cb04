def a(/, x): pass
def b(*, **named): pass
def c(**named, x): pass
def d(*rest, x, /): pass
def e(**named={}): pass
f(**named, *rest)
g = {**named or {}}
