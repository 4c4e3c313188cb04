shots, mode = 0, "hunt"

def fire():
    shots += 1

def flee():
    mode = "flee"

def longest(names):
    for name in names:
        total += 1
    len = len(names)
    return total, len

print(mode, later)
later = 1
sum = 0
print(sum([1, 2]))
