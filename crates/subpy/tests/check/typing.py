from typing import List, TypedDict
from typing import Protocol
from typing import Optoinal
