action = {"drive": "stop" "fire": True}
point = (1 2)
table = {"fire" = True}
table = {fire = True}
table = ["fire": True]
my speed = 3
x =
y = 1 +
z = f(a,, b)
state.
f = lambda x: return x
a = 1; if a: pass
b = [x, y for x in xs]
c = x for x in xs
= 1
