# A small neural network in lists, which learns how far to lead a shot.
import math


def numbers(seed):
    while True:
        seed = seed * 16807 % 2147483647
        yield seed / 2147483647 * 2 - 1


class Layer:
    def __init__(self, inputs, outputs, source):
        self.weights = [[next(source) * 0.5 for _ in range(inputs)] for _ in range(outputs)]
        self.biases = [0.0] * outputs
        self.inputs = []
        self.outputs = []

    def forward(self, inputs):
        self.inputs = inputs
        self.outputs = [
            math.tanh(sum(w * x for w, x in zip(row, inputs)) + bias)
            for row, bias in zip(self.weights, self.biases)
        ]
        return self.outputs

    def backward(self, errors, rate):
        passed = [0.0] * len(self.inputs)
        for i, (error, output) in enumerate(zip(errors, self.outputs)):
            delta = error * (1 - output**2)
            for j in range(len(self.inputs)):
                passed[j] += self.weights[i][j] * delta
                self.weights[i][j] -= rate * delta * self.inputs[j]
            self.biases[i] -= rate * delta
        return passed


class Network:
    def __init__(self, sizes, source):
        self.layers = [Layer(sizes[i], sizes[i + 1], source) for i in range(len(sizes) - 1)]

    def __call__(self, values):
        for layer in self.layers:
            values = layer.forward(values)
        return values

    def train(self, inputs, wanted, rate=0.03):
        errors = [got - goal for got, goal in zip(self(inputs), wanted)]
        loss = sum(e * e for e in errors)
        for layer in reversed(self.layers):
            errors = layer.backward(errors, rate)
        return loss


def example(source):
    x, y, vx, vy = (next(source) for _ in range(4))
    flight = math.hypot(x, y) * 0.5
    return [x, y, vx, vy], [(x + vx * flight) / 2, (y + vy * flight) / 2]


def main():
    source = numbers(42)
    net = Network([4, 12, 8, 2], source)
    examples = [example(source) for _ in range(200)]
    losses = []
    for _ in range(125):
        losses.append(sum(net.train(*pair) for pair in examples) / len(examples))
    print(round(losses[0], 5), round(losses[-1], 5), [round(v, 4) for v in net([0.3] * 4)])


main()
