try:
    pass
print(1)
except KeyError:
    pass
try
    pass
except:
    pass
except KeyError, IndexError as error:
    pass
except ValueError error:
    pass
try:
    throw error
catch (error):
    pass
@cache
x = 1
class Tank extends Base:
    return 1
class:
    pass
case 1:
    pass
match x
    case 1
        pass
    print(x)
from __future__ import annotations
