y = max(x, 2
print(y)
action = {
    "drive": "stop",
    "fire": True,

def f(a):
    if (a > 1:
        return [1, 2)
    return a)
z = f(g[1)
