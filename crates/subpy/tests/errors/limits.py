def turn(angle):
    while angle != 90:
        angle += 7

turn(0)
# ---
def scan(size):
    for y in range(size):
        for x in range(size):
            pass

scan(200)
for n in range(100000):
    pass
# ---
def scan(size):
    for y in range(size):
        for x in range(size):
            pass

scan(1000)
# ---
def search():
    return [x * y for x in range(500) for y in range(500) if x == y]

search()
# ---
def search():
    return max(x * y for x in range(500) for y in range(500))

search()
# ---
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

fib(40)
# ---
grid = [0] * 10**9
# ---
def countdown(n):
    countdown(n - 1)

countdown(10)
# ---
def ping(n):
    pong(n)

def pong(n):
    ping(n + 1)

ping(0)
# ---
history = []
while True:
    history.append({})
# ---
cells = list(range(1000))
name = "あ" * 1000
print(cells[name])
