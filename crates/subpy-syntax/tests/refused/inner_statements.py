if x: print "hi"
x = 1; print x; y = 2
def f(a: int): retrun a
while x: var y = 1
x = 1; // note
