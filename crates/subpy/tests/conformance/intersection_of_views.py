# Of two equal items, such as 1 and 1.0, an intersection keeps that of the side that it walks.
d = {1: 1, 0: 4}
print(d.keys() & {1.0, 9}, d.keys() & {1.0}, d.keys() & {1.0, 8, 9}, d.keys() & [1.0], d.keys() & [1.0, 8, 9])
print({1.0, 9} & d.keys(), {1.0} & d.keys(), {1.0, 8, 9} & d.keys(), [1.0] & d.keys(), [1.0, 8, 9] & d.keys())
for other in {1.0: 0}, {1.0: 0, 8: 0}, {1.0: 0, 8: 0, 9: 0}:
    print(d.keys() & other.keys(), d.keys() & other)
for other in {1.0: 1}, {1.0: 1, 8: 0}, {1.0: 1, 8: 0, 9: 0}:
    print(d.items() & other.items(), d.items() & set(other.items()), set(other.items()) & d.items(), d.items() & list(other.items()))
print({(1.0, 1), 8, 9}.intersection(d.items()), {1.0}.intersection(d.keys()), {1: []}.items() & [2])
