def aim(state, lead)
    if (gap := len(state)) > 1:
        speed = 2 +
    elsif lead:
        return speed + gap
    else:
        for x, y in state
            break
    return x, y

try:
    import heapq
    count = 1
except KeyError as error
    print(error)

class Tank
    def move(self, *, fast, **options):
        return self, fast, options

print(aim(1, 2), heapq, count, Tank)
count + 1 = total
return speed, total
