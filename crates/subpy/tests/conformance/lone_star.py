def show(a, b, c=None, d=None, last=None):
    print(a, b, c, d, last)


def noisy(value):
    print("made", value)
    return value


route = [1, 2, 3]
show(*route, last=route.pop())
route = [1, 2, 3]
show(last=route.pop(), *route)
route = [1, 2, 3]
show(0, *route, last=route.pop())
route = [1, 2, 3]
show(*route, *[], last=route.pop())
show(*(noisy(n) for n in (1, 2)), d=noisy([4]), last=noisy([5]))
show(*map(noisy, "ab"), last=noisy("z"))
words = ["a", "b", "-"]
print(*words, sep=words.pop())
print("{} {x}".format(*words, x=words.pop(0)))
print(max(*route, key=route.append(9)))
