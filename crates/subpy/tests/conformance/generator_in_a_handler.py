# A generator that pauses in a handler keeps its own current error.
def paused(error):
    try:
        raise error
    except LookupError:
        yield "handling"
        raise


def bare():
    yield "nothing yet"
    raise


def finish(steps):
    try:
        next(steps)
    except Exception as error:
        print(type(error).__name__, error.args if isinstance(error, LookupError) else "")
    print(next(steps, "spent"))


first, second = paused(KeyError(1)), paused(IndexError(2))
print(next(first), next(second))
try:
    raise
except RuntimeError:
    print("the caller has no current error")
try:
    raise KeyError("outer")
except KeyError:
    finish(second)
    third = bare()
    next(third)
    finish(third)
finish(first)
fourth = bare()
next(fourth)
finish(fourth)


class Done(StopIteration):
    pass


def leaks():
    yield 1
    raise Done(3)


class Ends:
    def __iter__(self):
        return self

    def __next__(self):
        raise Done("result")


def delegates():
    yield (yield from Ends())
    yield from leaks()


try:
    for value in delegates():
        print(value)
except RuntimeError:
    print("a generator may not raise StopIteration")
