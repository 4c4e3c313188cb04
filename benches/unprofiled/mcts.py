# Monte Carlo tree search for a light-cycle duel, with an object for each node.
import math

SIZE = 7
MOVES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


class Dice:
    def __init__(self, seed):
        self.state = seed

    def below(self, n):
        self.state = self.state * 48271 % 2147483647
        return self.state % n

    def choice(self, items):
        return items[self.below(len(items))]


class Game:
    def __init__(self, heads, walls, turn=0):
        self.heads = heads
        self.walls = walls
        self.turn = turn

    def clone(self):
        return Game(list(self.heads), set(self.walls), self.turn)

    def is_free(self, x, y):
        return 0 <= x < SIZE and 0 <= y < SIZE and (x, y) not in self.walls

    def legal_moves(self):
        x, y = self.heads[self.turn]
        return [name for name, (dx, dy) in MOVES.items() if self.is_free(x + dx, y + dy)]

    def play(self, move):
        x, y = self.heads[self.turn]
        dx, dy = MOVES[move]
        self.heads[self.turn] = (x + dx, y + dy)
        self.walls.add(self.heads[self.turn])
        self.turn = 1 - self.turn


class Node:
    def __init__(self, game, parent=None, move=None):
        self.parent = parent
        self.move = move
        self.mover = 1 - game.turn
        self.untried = game.legal_moves()
        self.children = []
        self.wins = 0
        self.visits = 0

    def ucb(self, c=1.4):
        return self.wins / self.visits + c * math.sqrt(math.log(self.parent.visits) / self.visits)

    def select(self):
        return max(self.children, key=lambda child: child.ucb())

    def expand(self, game, dice):
        move = self.untried.pop(dice.below(len(self.untried)))
        game.play(move)
        child = Node(game, parent=self, move=move)
        self.children.append(child)
        return child

    def backpropagate(self, winner):
        self.visits += 1
        if winner == self.mover:
            self.wins += 1
        if self.parent is not None:
            self.parent.backpropagate(winner)


def search(start, dice, rounds):
    root = Node(start)
    for _ in range(rounds):
        node, game = root, start.clone()
        while not node.untried and node.children:
            node = node.select()
            game.play(node.move)
        if node.untried:
            node = node.expand(game, dice)
        while moves := game.legal_moves():
            game.play(dice.choice(moves))
        node.backpropagate(1 - game.turn)
    return max(root.children, key=lambda child: child.visits).move


def main():
    dice = Dice(7)
    heads = [(1, 3), (5, 3)]
    game = Game(heads, set(heads))
    played = []
    while game.legal_moves():
        played.append(search(game, dice, rounds=2000))
        game.play(played[-1])
    print("".join(played), dice.state)


main()
