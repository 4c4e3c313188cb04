# Plain loops: a sieve, gcd and bubble sort.
def sieve(n):
    f = [True] * (n + 1)
    i = 2
    while i * i <= n:
        if f[i]:
            for j in range(i * i, n + 1, i):
                f[j] = False
        i += 1
    return [i for i in range(2, n + 1) if f[i]]


def gcd(a, b):
    while b:
        a, b = b, a % b
    return a


def bubble(a):
    for i in range(len(a)):
        for j in range(len(a) - 1 - i):
            if a[j] > a[j + 1]:
                a[j], a[j + 1] = a[j + 1], a[j]
    return a


print(
    len(sieve(1000000)),
    sum(gcd(i, 5040) for i in range(200000)),
    bubble([i * 7919 % 1009 for i in range(1500)])[700],
)
