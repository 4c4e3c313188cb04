# raises: AttributeError
walls = frozenset([1, 2, 3])
print(walls, frozenset(), [frozenset("a")], type(walls), len(walls), 2 in walls, list(walls))
print(isinstance(walls, set), isinstance(walls, frozenset), isinstance({1}, frozenset))
print(walls | {4}, {0} | walls, walls & {2}, {2} & walls, walls - {1}, walls ^ {3, 4})
print(walls == {1, 2, 3}, walls <= {1, 2, 3, 4}, walls > frozenset([1]), walls != frozenset())
print(walls.union([4], (5,)), walls.intersection([1, 2], [2]), walls.difference([1]), walls.union())
print(walls.symmetric_difference([3, 4]), walls.issubset(range(9)), walls.issuperset([1]))
print(walls.isdisjoint([7]), walls.copy() is walls, frozenset(walls) is walls, set(walls))
print(walls & {1: 0}.keys(), frozenset.union(walls, [4]), list(map(walls.issuperset, [[1], [9]])))
same = walls
same |= {4}
same -= {1}
print(same, walls)
open_set = {1}
open_set |= walls
open_set.add(4)
print(open_set)

costs = {frozenset([(0, 0), (1, 0)]): 5, frozenset(): 0}
print(costs[frozenset([(1, 0), (0.0, 0)])], costs.get(frozenset([(0, 0)])), costs[frozenset()])
groups = {frozenset([n, n + 1]) for n in range(40)}
print({3, 4} in groups, {3, 5} in groups, frozenset([4, 3]) in groups, {1} in {2}, len(groups))
groups.remove({3, 4})
groups.discard({4, 5})
groups.discard(frozenset([5, 6]))
print(len(groups), groups.issuperset([frozenset([0, 1])]), groups.copy() == groups, {0, 1} in groups.copy())
nested = {frozenset([frozenset(["a long word", 2]), (1, frozenset([3]))]): "found"}
print(nested[frozenset([(1.0, frozenset([3.0])), frozenset([2, "a long " + "word"])])])
walls.add(print("never"))
