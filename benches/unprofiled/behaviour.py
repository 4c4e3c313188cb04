# A behaviour tree over a blackboard, for a robot that gathers and fights.
from abc import ABC, abstractmethod

SUCCESS, FAILURE, RUNNING = "success", "failure", "running"


class Node(ABC):
    def __init__(self, name):
        self.name = name
        self.ticks = 0

    def tick(self, board):
        self.ticks += 1
        return self.run(board)

    @abstractmethod
    def run(self, board):
        pass


class Composite(Node):
    carry_on = None

    def __init__(self, name, *children):
        super().__init__(name)
        self.children = children

    def run(self, board):
        for child in self.children:
            status = child.tick(board)
            if status != self.carry_on:
                return status
        return self.carry_on


class Sequence(Composite):
    carry_on = SUCCESS


class Selector(Composite):
    carry_on = FAILURE


class Condition(Node):
    def __init__(self, test):
        super().__init__("if")
        self.test = test

    def run(self, board):
        return SUCCESS if self.test(board) else FAILURE


class Action(Node):
    def __init__(self, act, *args):
        super().__init__(act.__name__)
        self.act, self.args = act, args

    def run(self, board):
        return self.act(board, *self.args) or SUCCESS


class Cooldown(Node):
    def __init__(self, frames, child):
        super().__init__("cooldown")
        self.frames, self.child, self.ready_at = frames, child, 0

    def run(self, board):
        if board.frame < self.ready_at:
            return FAILURE
        self.ready_at = board.frame + self.frames
        return self.child.tick(board)


class Blackboard:
    def __init__(self):
        self.frame = self.cargo = self.banked = self.hits = 0
        self.energy = 100
        self.me, self.base, self.mine, self.enemy = (0, 0), (2, 2), (17, 11), (9, 9)

    def gap(self, place):
        x, y = getattr(self, place)
        return abs(x - self.me[0]) + abs(y - self.me[1])


def sign(n):
    return (n > 0) - (n < 0)


def walk(board, place):
    if board.gap(place) == 0:
        return SUCCESS
    board.me = tuple(a + sign(b - a) for a, b in zip(board.me, getattr(board, place)))
    board.energy -= 1
    return RUNNING


def unload(board):
    board.banked += board.cargo
    board.cargo, board.energy = 0, 100


def dig(board):
    board.cargo += 1


def shoot(board):
    board.hits += board.gap("enemy") < 4
    board.energy -= 5


def main():
    must_return = Selector(
        "must return", Condition(lambda b: b.energy < 25), Condition(lambda b: b.cargo >= 12)
    )
    tree = Selector(
        "root",
        Sequence("fight", Condition(lambda b: b.gap("enemy") < 7), Cooldown(5, Action(shoot))),
        Sequence("return", must_return, Action(walk, "base"), Action(unload)),
        Sequence("gather", Action(walk, "mine"), Action(dig)),
    )
    board = Blackboard()
    for frame in range(400000):
        board.frame = frame
        board.enemy = (frame // 3 % 20, frame // 7 % 14)
        tree.tick(board)
    print(board.banked, board.hits, {child.name: child.ticks for child in tree.children})


main()
