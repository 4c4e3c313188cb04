# Recursion: queens, permutations and a memo.
def queens(size, row, columns, rising, falling):
    if row == size:
        return 1
    found = 0
    for column in range(size):
        if not (
            columns & 1 << column
            or rising & 1 << row + column
            or falling & 1 << row - column + size
        ):
            found += queens(
                size,
                row + 1,
                columns | 1 << column,
                rising | 1 << row + column,
                falling | 1 << row - column + size,
            )
    return found


def orders(items):
    if len(items) <= 1:
        return [items]
    return [
        [first] + rest
        for i, first in enumerate(items)
        for rest in orders(items[:i] + items[i + 1 :])
    ]


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def chain(n, memo):
    if n not in memo:
        memo[n] = 1 + chain(n // 2 if n % 2 == 0 else 3 * n + 1, memo)
    return memo[n]


memo = {1: 0}
print(
    queens(9, 0, 0, 0, 0),
    len(orders(list(range(8)))),
    fib(29),
    max(chain(n, memo) for n in range(1, 80000)),
)
