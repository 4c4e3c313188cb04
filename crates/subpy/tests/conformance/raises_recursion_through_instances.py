# raises: RecursionError
# It gets as deep whether or not a collection has made the interpreter forget the class.
class Pair:
    def __init__(self, x):
        self.x = x

    def __iter__(self):
        yield self.x


def deeper(n):
    return min(Pair(n), key=deeper)


deeper(0)
