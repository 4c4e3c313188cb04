# Sorting numbers, tuples and words, by the built-in and by hand.
def insertion_sort(items):
    for i in range(1, len(items)):
        j = i
        while j > 0 and items[j - 1] > items[j]:
            items[j - 1], items[j] = items[j], items[j - 1]
            j -= 1
    return items


def main():
    seed = 1
    check = 0
    for _ in range(900):
        numbers = []
        for _ in range(200):
            seed = (seed * 48271) % 2147483647
            numbers.append(seed % 1000)
        pairs = sorted((n % 10, -n) for n in numbers)
        words = sorted([f"tank-number-{n}" for n in numbers[:60]], reverse=True)
        numbers.sort(key=lambda n: (n % 7, n))
        check += (
            pairs[5][1] + len(words[0]) + sorted(numbers)[100] + insertion_sort(numbers[:50])[3]
        )
    print(check)


main()
