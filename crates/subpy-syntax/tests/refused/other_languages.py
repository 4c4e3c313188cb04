if a && b || !c:
    i++
else if a === b:
    xs[0]--
elsif a =< b:
    print "hello"
function aim(state) {
    if (state) {
        return 1;
    } else {
        return 2;
    }
}
// a comment
var x = 1
for (i = 0; i < 3; i++):
    pass
import sqrt from math
x := 1
y = a mod b
if a then
    pass
>>> 1 + 2
