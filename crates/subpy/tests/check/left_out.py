import math
import numpy as np
import time, maths
from typing import List
from collections import Counter, dequeue

name = input()
print(math.factorial(3), "a b".title(), np.zeros(3), __file__, ValueError)
