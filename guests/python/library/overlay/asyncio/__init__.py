"""asyncio's high-level interface, on fibers. Locks, queues, task groups and timeouts are CPython's own modules.

Each task has a fiber, and awaiting a future blocks that fiber. So a plain call or `time.sleep` in one task does not
hold up the others, and `asyncio.run` works anywhere.
"""

from asyncio.exceptions import *
from asyncio.locks import *
from asyncio.queues import *
from asyncio.taskgroups import *
from asyncio.timeouts import *

from .events import *
from .futures import *
from .tasks import *
