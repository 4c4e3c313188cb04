# One place in the code meets classes and instances that change between its runs.
class Base:
    kind = "base"

    def act(self):
        return "Base.act"


class Derived(Base):
    pass


def look(thing):
    try:
        return thing.kind, thing.act(), bool(thing)
    except (AttributeError, TypeError) as error:
        return type(error).__name__


def store(thing):
    try:
        thing.kind = "stored"
    except AttributeError:
        print("read-only")


one, two = Derived(), Derived()
print(look(one))
Base.kind = "changed"
print(look(one))
Derived.act = lambda self: "Derived.act"
print(look(one), look(Base()))
one.act = lambda: "own"
store(one)
print(look(one), look(two))
Base.kind = property(lambda self: "property")
print(look(one), look(two))
store(one)
del Base.kind
print(look(one), look(two))
del one.act, Derived.act
print(look(one))
Base.act = staticmethod(lambda: "static")
print(look(one))
Base.act = classmethod(lambda cls: cls.__name__)
print(look(one), look(Derived))
one.act = None
print(look(one))


def swap(thing):
    thing.act = lambda *_: "too late"
    return 0


Base.act = lambda self, n: "looked up first"
print(two.act(swap(two)), two.act(0))
