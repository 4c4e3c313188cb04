from collections import deque


class Route(list):
    pass


class Trail(deque[int]):
    pass


class Gun:
    rate = 3

    def __init__(name):
        self.name = name

    def load(self):
        self.__shots = 0

    def report(self):
        print(rate, __shots, load(), this.rate)
