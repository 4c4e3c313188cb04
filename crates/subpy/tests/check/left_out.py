import math
import numpy as np
import time, maths
from typing import List
from collections import ChainMap, dequeue

name = input()
print(math.gamma(3), "a b".encode(), np.zeros(3), __file__, ValueError)
