def a(x, x): pass
def b(x=1, y): pass
def c(*x, *y): pass
def d: pass
def e(1, 2): pass
def (x): pass
print(1, end="", end="!")
print(end="", 1)
print("end"="")
for x range(3): pass
