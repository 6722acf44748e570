"""Tunes the garbage collector and thread switching, because any pause stops every table."""

import asyncio
import gc
import sys

SECONDS_BETWEEN_FULL_COLLECTIONS = 600
SECONDS_BETWEEN_YOUNG_COLLECTIONS = 1
MOST_YOUNG_OBJECTS = 50_000
_YOUNG, _ALL = 1, 2
_NEVER = 2**31 - 1


def tune_for_latency() -> None:
    """Call this on the running event loop, before any table is loaded."""
    gc.freeze()  # Exempt the libraries' objects, which are most of what a collection would walk.
    # By default, Python would walk the objects of every move that is under way, and would run a
    # full collection every few seconds, because each table's newest state looks like growth. A full
    # collection takes some tenths of a second with a thousand tables. With timers instead, most
    # objects are freed before any collection sees them.
    gc.set_threshold(MOST_YOUNG_OBJECTS, 1, _NEVER)
    collect_every(SECONDS_BETWEEN_YOUNG_COLLECTIONS, _YOUNG)
    collect_every(SECONDS_BETWEEN_FULL_COLLECTIONS)
    # SQLite's thread needs the interpreter's lock back after every row. By default a busy event
    # loop would make that thread wait 5 ms each time, which delays every move in the commit.
    sys.setswitchinterval(0.0002)


def collect_every(seconds: float, generation: int = _ALL) -> None:
    def collect() -> None:
        gc.collect(generation)
        collect_every(seconds, generation)

    asyncio.get_running_loop().call_later(seconds, collect)
