"""The part of the guest that is written in Python, on the C module `_guest`.

- `boot`: what the build runs once, to make the memory that every run starts from
- `prepare`: parsing, repairing and checking a script, and compiling it
- `run`: starting a script, and ending with its value or its fault
- `faults`, `outside`: an exception as a fault with a hint
- `values`, `output`: what crosses the ABI, and `print`, `text`, `image`, `store` and the like
- `fibers`, `awaiting`, `threads`: overlapping calls. `../overlay/asyncio` is built on them
"""
