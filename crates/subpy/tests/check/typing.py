from typing import List, NamedTuple
from typing import cast
from typing import Optional
