shots = 0

def fire(count):
    nonlocal shots
    global count
